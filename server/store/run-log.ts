import type { Steps } from '../../shared/maze/steps.ts';
import type { Note } from '../../shared/rules/note.ts';
import type { Outcome } from '../../shared/rules/outcome.ts';
import type { RunWrite } from './database.ts';
import type { GroupCommit } from './group-commit.ts';
import type { RunHead } from './runs.ts';

/**
 * A move rewrites its run's head, and only every so many moves add a row. Heads lie close together, so a commit of
 * a hundred moves touches a few pages; with a row for each move it would touch a hundred.
 */
const TAIL_STEPS = 64;

/** What one request did to a run. */
export interface LogEntry {
  readonly steps: Steps;
  readonly latestSeq: number;
  /** Where the run now stands, as an offset from the entrance. */
  readonly east: number;
  readonly south: number;
  readonly outcome: Outcome;
  /** The cost at which the run finishes if the clock or the host stops it. */
  readonly costIfStopped: number | null;
  readonly path: Steps | undefined;
  readonly notes: readonly Note[];
  readonly noteBytes: number;
  /** In a paced race: when the last of these steps is due. */
  readonly walkEndsAt?: number;
}

type LogPosition = Pick<RunHead, 'id' | 'version' | 'moves' | 'tail' | 'noteCount'>;

/** Appends to one run's log, one entry at a time. After a loss or a failure, read the head again for a new one. */
export class RunLog {
  readonly #commits: GroupCommit;
  // Changed in place: an object that lasts from one move to the next outlives the young heap.
  readonly #position: LogPosition;

  constructor(commits: GroupCommit, { id, version, moves, tail, noteCount }: RunHead) {
    this.#commits = commits;
    this.#position = { id, version, moves, tail, noteCount };
  }

  get moves(): number {
    return this.#position.moves;
  }

  get version(): number {
    return this.#position.version;
  }

  get noteCount(): number {
    return this.#position.noteCount;
  }

  /** `won` is false if somebody else wrote to the run first: another server, or the clock. */
  append(entry: LogEntry, onStored: (won: boolean) => void, onFailure: (error: unknown) => void): void {
    const { steps, latestSeq, east, south, outcome, costIfStopped, path, notes, noteBytes, walkEndsAt } = entry;
    const at = this.#position;
    const latest = at.tail + steps;
    const spills = latest.length >= TAIL_STEPS;
    at.tail = spills ? '' : latest;
    at.moves += steps.length;
    at.noteCount += notes.length;
    const write: RunWrite = {
      id: at.id,
      version: at.version++,
      status: outcome.status,
      moves: at.moves,
      latestSeq,
      east,
      south,
      tail: at.tail,
      chunk: spills ? latest : null,
      notes: notes.map((note) => JSON.stringify(note)),
      noteCount: at.noteCount,
      noteBytes,
      pathLength: outcome.pathLength,
      cost: outcome.cost ?? costIfStopped,
      reason: outcome.reason ?? null,
      path: path ?? null,
      walkEndsAt: walkEndsAt ?? null,
    };
    this.#commits.enqueue(write, onStored, onFailure);
  }
}
