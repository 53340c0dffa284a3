import { readdirSync, readFileSync } from 'node:fs';

/** Linux counts processor time in hundredths of a second, whatever its own tick is. */
const MS_PER_TICK = 10;
/** Bounds the work on a program that multiplies without a cap. */
const MAX_THREADS = 1000;
/** A shell or a `cat` has fewer, and is not worth a further look. */
const FEW_PAGES = 600;
/** Places among the fields that `statFields` gives. */
const STAT = { times: [11, 15], threads: 17, residentPages: 21 } as const;
/** Running or waiting for a processor, and waiting for a disk. */
const BUSY_STATES = ['R', 'D'];

/** What a process and its descendants use. All is nought where the system does not tell, which only Linux does. */
export interface Usage {
  /** So far, with that of the children that have ended. */
  processorMs: number;
  memoryBytes: number;
  /** Whether any of them has work to do, as against sleeping or waiting for input. */
  isBusy: boolean;
}

export function readUsage(root: number): Usage {
  const usage: Usage = { processorMs: 0, memoryBytes: 0, isBusy: false };
  // Wine shows the host's /proc, where the same number is another process.
  if (process.platform === 'win32') return usage;
  const pids = [String(root)];
  let threads = 0;
  for (const pid of pids) {
    if (threads > MAX_THREADS) break;
    const stat = statFields(`/proc/${pid}/stat`);
    for (const ticks of stat.slice(...STAT.times)) usage.processorMs += MS_PER_TICK * Number(ticks);
    usage.memoryBytes += Number(stat[STAT.residentPages]) > FEW_PAGES ? memoryOf(pid) : 0;
    for (const thread of stat[STAT.threads] === '1' ? [pid] : list(`/proc/${pid}/task`)) {
      threads++;
      const [state = ''] = thread === pid ? stat : statFields(`/proc/${pid}/task/${thread}/stat`);
      usage.isBusy ||= BUSY_STATES.includes(state);
      pids.push(...(read(`/proc/${pid}/task/${thread}/children`).match(/\d+/g) ?? []));
    }
  }
  return usage;
}

/** Without the pages of its program and its libraries, which the system can drop and read again. */
function memoryOf(pid: string): number {
  const sizes = read(`/proc/${pid}/status`).matchAll(/^(?:RssAnon|RssShmem|VmSwap):\s*(\d+)/gm);
  return [...sizes].reduce((bytes, [, kib]) => bytes + 1024 * Number(kib), 0);
}

/** How many programs the system has killed for want of memory, since it was started. */
export function countOutOfMemoryKills(): number {
  return Number(/^oom_kill (\d+)/m.exec(read('/proc/vmstat'))?.[1] ?? 0);
}

/** From the state on. The name before it is the program's to choose, and may hold spaces and brackets. */
function statFields(path: string): string[] {
  const line = read(path);
  return line.slice(line.lastIndexOf(')') + 2).split(' ');
}

// A process may end at any moment. Node reads UTF-8 in one native call, and any other encoding through new buffers.
function read(path: string): string {
  try {
    return readFileSync(path, 'utf8');
  } catch {
    return '';
  }
}

function list(path: string): string[] {
  try {
    return readdirSync(path);
  } catch {
    return [];
  }
}
