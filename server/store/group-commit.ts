import { isOver } from '../../shared/rules/outcome.ts';
import { PollLimiter } from '../work/poll-limiter.ts';
import type { Database, RunWrite } from './database.ts';

/** The longest that a write waits for others to share its commit. */
const GATHER_MS = 3;
/** A run that wrote this recently is expected to write again. */
const RECENT_MS = 100;
/** Keeps one commit short, however many are waiting. */
const MAX_WRITES = 2000;
/** While so many more writes are expected, reading the next one a moment later does not delay the commit. */
const MANY_WRITES = 16;

interface PendingWrite {
  readonly write: RunWrite;
  onStored(won: boolean): void;
  onFailure(error: unknown): void;
}

export type CommitListener = (writes: number, ms: number) => void;

/**
 * Gathers many runs' writes into one commit, since a commit costs more than the writes in it.
 * It waits only for runs that have been busy, so a player who is alone never waits.
 */
export class GroupCommit {
  readonly #database: Pick<Database, 'writeRuns'>;
  readonly #onCommit: CommitListener;
  readonly #pending: PendingWrite[] = [];
  readonly #polls = new PollLimiter(() => this.#state === 'gathering' && this.#writesToCome >= MANY_WRITES);
  #state: 'idle' | 'gathering' | 'committing' = 'idle';
  #isHurried = false;
  #timer: NodeJS.Timeout | undefined;
  #recentRuns = new Set<number>();
  #earlierRuns = new Set<number>();
  #recentSince = 0;

  constructor(database: Pick<Database, 'writeRuns'>, onCommit: CommitListener = () => {}) {
    this.#database = database;
    this.#onCommit = onCommit;
  }

  /** Resolves once committed: false if another write to the run came first. If it rejects, the outcome is unknown. */
  write(write: RunWrite): Promise<boolean> {
    return new Promise((resolve, reject) => this.enqueue(write, resolve, reject));
  }

  /** As `write`, with callbacks. What `onStored` throws goes to `onFailure`, which must not throw. */
  enqueue(write: RunWrite, onStored: (won: boolean) => void, onFailure: (error: unknown) => void): void {
    this.#pending.push({ write, onStored, onFailure });
    this.#recentRuns.add(write.id);
    this.#schedule();
    this.#polls.napSoon();
  }

  /** The next commit waits for nobody. For a caller whose writes were gathered before they came. */
  hurry(): void {
    this.#isHurried = true;
  }

  get #writesToCome(): number {
    return Math.min(MAX_WRITES, Math.max(this.#recentRuns.size, this.#earlierRuns.size)) - this.#pending.length;
  }

  #schedule(): void {
    if (this.#state === 'committing' || this.#pending.length === 0) return;
    if (this.#isHurried || this.#writesToCome <= 0) {
      clearTimeout(this.#timer);
      this.#state = 'committing';
      setImmediate(() => this.#commit());
    } else if (this.#state === 'idle') {
      this.#state = 'gathering';
      this.#timer = setTimeout(() => this.#commit(), GATHER_MS);
    }
  }

  async #commit(): Promise<void> {
    this.#state = 'committing';
    this.#isHurried = false;
    const group = this.#pending.splice(0, MAX_WRITES);
    const began = performance.now();
    if (began - this.#recentSince > RECENT_MS) {
      this.#earlierRuns = this.#recentRuns;
      this.#recentRuns = new Set();
      this.#recentSince = began;
    }
    // A run that is over will not write again, so nobody should wait for it.
    for (const { write } of group) {
      if (isOver(write.status)) for (const runs of [this.#recentRuns, this.#earlierRuns]) runs.delete(write.id);
    }
    let won: boolean[];
    try {
      won = await this.#database.writeRuns(group.map(({ write }) => write));
      this.#onCommit(group.length, performance.now() - began);
    } catch (error) {
      for (const { onFailure } of group) onFailure(error);
      return;
    } finally {
      this.#state = 'idle';
      this.#schedule();
    }
    for (const [place, pending] of group.entries()) tellStored(pending, won[place] === true);
  }
}

/** One writer's fault must not reach the others in its commit. */
function tellStored({ onStored, onFailure }: PendingWrite, won: boolean): void {
  try {
    onStored(won);
  } catch (error) {
    onFailure(error);
  }
}
