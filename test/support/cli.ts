import { type SpawnOptions, spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';

export const PROJECT = fileURLToPath(new URL('../..', import.meta.url));
export const BIN = `${PROJECT}dist/cli/main.js`;

/** Starts the built command. `output` fills as it runs; `done` has it whole. */
export function startCli(args: string[], { env, ...options }: SpawnOptions = {}, bin = BIN) {
  const child = spawn(process.execPath, [bin, ...args], {
    stdio: ['ignore', 'pipe', 'pipe'],
    env: { ...process.env, DATABASE_URL: undefined, PORT: undefined, ...env },
    ...options,
  });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'] as const) {
    child[name]?.setEncoding('utf8').on('data', (text) => {
      output[name] += text;
    });
  }
  const done = once(child, 'close').then(([status]) => ({ status: status as number | null, ...output }));
  onTestFinished(() => void child.kill('SIGKILL'));
  return { child, output, done };
}

export function cli(args: string[], options?: SpawnOptions) {
  return startCli(args, options).done;
}
