import { availableParallelism } from 'node:os';
import { Option } from 'commander';
import { wholeNumber } from '../options.ts';

const MOST_JOBS = 256;
/** Work that takes longer sends its owner to the back of the queue. */
const SLOW_MS = 5000;

/** Twice the processors, since a program and the rules take turns, and a program that hangs uses none. */
export function jobsOption(): Option {
  return new Option('--jobs <n>', 'how many programs run at once')
    .argParser(wholeNumber(1, MOST_JOBS))
    .default(Math.min(MOST_JOBS, 2 * availableParallelism()));
}

interface Lane {
  readonly waiting: (() => void)[];
  busy: number;
  timesSlow: number;
}

/** Lets so many pieces of work go on at once, and shares them out so that one slow owner holds nobody up. */
export class Slots {
  readonly #lanes = new Map<unknown, Lane>();
  #free: number;

  constructor(count: number) {
    this.#free = count;
  }

  async use<T>(owner: unknown, work: () => Promise<T>): Promise<T> {
    const lane = this.#lanes.get(owner) ?? { waiting: [], busy: 0, timesSlow: 0 };
    this.#lanes.set(owner, lane);
    await new Promise<void>((admit) => {
      lane.waiting.push(admit);
      this.#admitSoon();
    });
    const began = performance.now();
    try {
      return await work();
    } finally {
      if (performance.now() - began > SLOW_MS) lane.timesSlow++;
      lane.busy--;
      this.#free++;
      this.#admitSoon();
    }
  }

  /** Not at once: a house bot plays without a pause, and signals and children need a turn between its runs. */
  #admitSoon(): void {
    setImmediate(() => {
      if (this.#free === 0) return;
      let next: Lane | undefined;
      for (const lane of this.#lanes.values()) {
        if (lane.waiting.length === 0) continue;
        if (!next || (lane.busy - next.busy || lane.timesSlow - next.timesSlow) < 0) next = lane;
      }
      if (!next) return;
      this.#free--;
      next.busy++;
      next.waiting.shift()?.();
    });
  }
}
