import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, test, vi } from 'vitest';
import { HOUR, RUNNER_KEY } from '../support/assignments.ts';
import { isAlive } from '../support/child-bots.ts';
import { cli, PROJECT } from '../support/cli.ts';
import { SAMPLE } from '../support/mazes.ts';
import { PATIENCE_MS } from '../support/patience.ts';
import { findProgram } from '../support/programs.ts';
import { BEST, classOn } from '../support/runners.ts';
import { scratchFile, scratchFolder } from '../support/scratch.ts';
import { ADMIN_KEY, serveProcess } from '../support/server-process.ts';

beforeEach(() => void vi.stubEnv('MAZERACE_RUNNER_KEY', RUNNER_KEY));

test('a runner that is stopped in mid-run gives its job to the next', async () => {
  const { ada, startRunner, latest } = await classOn();
  const began = join(scratchFolder(), 'began');
  const first = await startRunner();
  await ada.ask('POST', '/submissions', { files: { 'bot.sh': `mkdir '${began}' && sleep 600\n${BEST}` } });
  await expect.poll(() => existsSync(began)).toBe(true);
  expect((await first.stop()).status).toBe(0);
  expect((await latest()).status).toBe('waiting');
  await startRunner();
  await expect.poll(latest).toMatchObject({ status: 'done', marks: 100 });
});

test('a language that the runner lacks is told to the student and the teacher, and is no mark of 0', async () => {
  const { assignment, submit, startRunner, latest } = await classOn({ command: 'no-such-python bot.sh' });
  await startRunner();
  const cause = '`no-such-python` was not found';
  expect((await submit(scratchFile(BEST, 'bot.sh'))).stderr).toContain(cause);
  expect((await assignment.view()).students[0].setback).toContain(cause);
  expect((await latest()).marks).toBeNull();
});

describe.skipIf(!findProgram('bwrap'))('a server with runners of its own', () => {
  const serveWithRunner = () => serveProcess({ args: ['--runners', '1'], env: { MAZERACE_RUNNER_KEY: '' } });

  async function runnerOf({ child }, gone?) {
    const find = () => Number(execFileSync('sh', ['-c', `pgrep -P ${child.pid} || true`], { encoding: 'utf8' }));
    await expect.poll(() => find() > 0 && find() !== gone).toBe(true);
    return find();
  }

  test('finds, builds and marks the starter of each language', { timeout: 6 * PATIENCE_MS }, async () => {
    const { url, api } = await serveWithRunner();
    const body = {
      name: 'Mazes',
      due: Date.now() + HOUR,
      students: [{ id: 's1', name: 'Ada' }],
      mazes: [{ text: SAMPLE }],
    };
    const { id, students } = await api.request('POST /api/assignments', { body, key: ADMIN_KEY });
    const [{ key }] = students;
    const me = () => api.request('GET /api/assignments/:id/me', { params: { id }, key });
    await expect.poll(async () => (await me()).hasRunner).toBe(true);
    for (const file of ['bot.py', 'bot.js', 'bot.ts', 'Bot.java', 'bot.cpp', 'bot.pl']) {
      const { stdout } = await cli([
        'submit',
        url,
        '--assignment',
        id,
        '--key',
        key,
        `${PROJECT}client/starters/${file}`,
      ]);
      expect(stdout).toContain('68.8 marks on 1 public maze');
    }
  });

  test('starts a runner again if it dies, and takes it along when it stops or is killed', async () => {
    const server = await serveWithRunner();
    const first = await runnerOf(server);
    process.kill(first, 'SIGKILL');
    const second = await runnerOf(server, first);
    server.child.kill('SIGTERM');
    expect([(await server.done).status, isAlive(second)]).toEqual([0, false]);

    const next = await server.again();
    const third = await runnerOf(next);
    await next.crash();
    await expect.poll(() => isAlive(third)).toBe(false);
  });
});
