import { execFile, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import type { Duplex, Readable, Writable } from 'node:stream';
import { promisify } from 'node:util';
import { deferred } from '../sdk/deferred.ts';

const SWEEP_MS = 5000;

/**
 * Runs `"$@"` and watches over it. Descriptor 3 carries the exit status out, and is a lifeline: when it closes, even
 * because mazerace was killed, so is the whole process group. On Linux, processes that have left the group are found
 * by a tag in their environment.
 *
 * Each `cat` puts a real pipe where Node would give a socket. A socket cannot be opened as /dev/stdin or /dev/stderr,
 * as many bots do.
 */
const KEEPER = `
tag=BOT_PROCESS_TAG=$1; shift
exec 4<&0
cat <&4 2>/dev/null | {
  { (export "$tag"; exec "$@" 3>&- 4<&- 5>&-) 2>&1 >&5; echo $? >&3; } 2>/dev/null | cat >&2
} 5>&1 | cat &
exec </dev/null >/dev/null 2>&1 4<&-
trap '' HUP INT TERM
read -r _ <&3
for sweep in 1 2 3 4 5; do
  strays=$(grep -lsF "$tag" /proc/[0-9]*/environ)
  [ -z "$strays" ] && break
  for stray in $strays; do stray=\${stray%/environ}; kill -KILL "\${stray#/proc/}"; done
done
kill -KILL 0
`;

/** A program, and every process that it starts. */
export interface ProcessTree {
  readonly stdin: Writable;
  readonly stdout: Readable;
  readonly stderr: Readable;
  /** The program's exit status as a shell gives it, or why it could not be started. */
  readonly exited: Promise<number | Error>;
  /** Resolves when none of them is left. */
  kill(): Promise<void>;
}

export interface TreeOptions {
  readonly cwd?: string;
  readonly env: NodeJS.ProcessEnv;
}

export function startProcessTree(command: readonly string[], options: TreeOptions): ProcessTree {
  return process.platform === 'win32' ? startOnWindows(command, options) : startUnderKeeper(command, options);
}

function startUnderKeeper(command: readonly string[], options: TreeOptions): ProcessTree {
  const keeper = spawn('/bin/sh', ['-c', KEEPER, 'sh', randomUUID(), ...command], {
    ...options,
    detached: true,
    stdio: ['pipe', 'pipe', 'pipe', 'pipe'],
  });
  const lifeline = keeper.stdio[3] as Duplex;
  const exited = deferred<number | Error>();
  const gone = deferred<void>();
  lifeline.on('data', (status) => exited.resolve(Number(String(status)))).on('error', () => {});
  keeper.on('error', (error) => {
    exited.resolve(error);
    gone.resolve();
  });
  keeper.on('exit', () => {
    // The program may have killed its keeper, and then nobody else would.
    killGroup(keeper.pid);
    exited.resolve(137);
    gone.resolve();
  });
  return {
    stdin: keeper.stdin,
    stdout: keeper.stdout,
    stderr: keeper.stderr,
    exited: exited.promise,
    async kill() {
      lifeline.destroy();
      const lastResort = setTimeout(() => killGroup(keeper.pid), SWEEP_MS);
      await gone.promise;
      clearTimeout(lastResort);
    },
  };
}

function killGroup(leader: number | undefined): void {
  try {
    if (leader) process.kill(-leader, 'SIGKILL');
  } catch {
    // The group is empty already.
  }
}

function startOnWindows([program = '', ...args]: readonly string[], options: TreeOptions): ProcessTree {
  const child = spawn(program, args, options);
  return {
    stdin: child.stdin,
    stdout: child.stdout,
    stderr: child.stderr,
    exited: new Promise((resolve) => child.on('error', resolve).on('exit', (status) => resolve(status ?? 1))),
    async kill() {
      if (child.pid === undefined || child.exitCode !== null) return;
      await promisify(execFile)('taskkill', ['/pid', String(child.pid), '/t', '/f']).catch(() => child.kill());
    },
  };
}
