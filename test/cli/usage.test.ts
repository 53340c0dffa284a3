import { expect, test, vi } from 'vitest';
import { readUsage } from '../../cli/sandbox/usage.ts';

test.runIf(process.platform === 'linux')('a process is charged nothing from a /proc that Windows shows', () => {
  expect(readUsage(process.pid).processorMs).toBeGreaterThan(0);
  vi.spyOn(process, 'platform', 'get').mockReturnValue('win32');
  expect(readUsage(process.pid)).toEqual({ processorMs: 0, memoryBytes: 0, isBusy: false });
});
