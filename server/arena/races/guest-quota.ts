import type { Logger } from 'pino';
import type { MeasuredRace } from '../../store/guest-races.ts';
import { firstUpTo } from '../../store/slices.ts';
import type { ServerContext } from '../context.ts';

export const CHECK_MS = 5000;
/** While there is no room, a race that nobody has joined is kept waiting only this long. */
export const UNJOINED_MS = 10 * 60_000;
const DAY_MS = 24 * 3600_000;
const NO_ROOM = 'The server had no room left for this race.';

/** Keeps the races that were opened without a key within `guestBytes` and `guestDays`. One server checks for all. */
export class GuestQuota {
  readonly #context: ServerContext;
  readonly #log: Logger;
  #usage = { finishedBytes: 0, unfinishedBytes: 0 };

  constructor(context: ServerContext, log: Logger) {
    this.#context = context;
    this.#log = log;
    context.tasks.every(CHECK_MS, "limiting guests' races", () => this.#check());
  }

  /** As of the latest check. */
  get bytes(): number {
    return this.#usage.finishedBytes + this.#usage.unfinishedBytes;
  }

  /** Whether unfinished races alone fill the quota, so that no deletion makes room for another. */
  get isFull(): boolean {
    return this.#usage.unfinishedBytes >= this.#context.limits.guestBytes;
  }

  async readUsage(): Promise<void> {
    const wasFull = this.isFull;
    this.#usage = await this.#context.store.guestUsage.read();
    if (this.isFull === wasFull) return;
    this.#log.info(this.#usage, this.isFull ? 'unfinished races fill guestBytes' : 'guests may open races again');
  }

  async #check(): Promise<void> {
    const { store, limits, clock, tasks } = this.#context;
    const now = clock.now();
    await store.guestUsage.reportGrowth();
    // A little less than the period, since a timer may fire early.
    if (!(await store.guestUsage.claimCheck(now, 0.9 * CHECK_MS))) return this.readUsage();
    for await (const ids of tasks.withPauses(store.guestUsage.dueToMeasure())) await store.guestUsage.measure(ids, now);
    await this.readUsage();
    if (this.isFull) await this.#finishSome(now);
    await this.#deleteOldest(now - limits.guestDays * DAY_MS, () => Infinity);
    // Those that were counted just now stay until the next check, so that their players are told the standings.
    await this.#deleteOldest(now, () => this.bytes - limits.guestBytes);
    // Not beside the deletions above, which it would take for erasures, and so have SQLite's whole file rewritten.
    await store.erasure.finishDeletions();
  }

  /** A race that is played is ended only as a last resort: moves and notes would otherwise fill the disk. */
  async #finishSome(now: number): Promise<void> {
    const { store, limits } = this.#context;
    const { unfinishedBytes } = this.#usage;
    await this.#finishFirst(
      await store.guestRaces.unjoined(now - UNJOINED_MS),
      unfinishedBytes - limits.guestBytes + 1,
    );
    const mostBytes = limits.guestBytes + limits.guestExcessBytes;
    if (unfinishedBytes <= mostBytes) return;
    // Added up anew, so that no race is ended for the bytes of one that has just finished.
    const races = await store.guestRaces.unfinished();
    const excess = races.reduce((sum, { bytes }) => sum + bytes, 0) - mostBytes;
    const outsideLadder = races.filter(({ competitionId }) => competitionId === null);
    await this.#finishFirst(outsideLadder, excess);
  }

  /** Ends the fewest races from the front that take `excess` bytes. */
  async #finishFirst(races: readonly MeasuredRace[], excess: number): Promise<void> {
    const { store, events, scheduler, tasks, botPacer } = this.#context;
    for (const race of firstUpTo(races, excess, ({ bytes }) => bytes)) {
      if (tasks.isStopped) return;
      await scheduler.yield();
      const stored = await store.races.find(race.id);
      if (stored) await botPacer.catchUp(stored);
      if (await store.guestRaces.finishEarly(race, NO_ROOM)) events.publish('race', race.id);
    }
  }

  /** Deletes races that were counted before `time`, for as long as there is an excess of bytes. */
  async #deleteOldest(time: number, excess: () => number): Promise<void> {
    const { store, events, tasks } = this.#context;
    while (time > 0 && excess() > 0 && !tasks.isStopped) {
      const races = firstUpTo(await store.guestRaces.oldestFinished(time), excess(), ({ bytes }) => bytes);
      if (races.length === 0) return;
      await store.guestRaces.delete(races);
      for (const { id } of races) events.publish('race', id);
      await this.readUsage();
    }
  }
}
