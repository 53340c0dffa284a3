import { setMaxListeners } from 'node:events';
import type { Player } from '../../client/bridge/player.ts';
import { runLocally } from '../../client/local/local-run.ts';
import { printable } from '../../shared/protocol/name.ts';
import type { ProgressBar } from '../batch/progress-bar.ts';
import { Slots } from '../batch/slots.ts';
import type { Assignment, Desk } from './agenda.ts';
import { doChore } from './chore.ts';
import { type Contest, moveLimitOn } from './contest.ts';
import { describeAbsence, type Entrant } from './entrants.ts';
import type { Journal } from './journal.ts';
import type { ContestMaze } from './mazes.ts';
import { findChange } from './submission.ts';

export interface RefereeOptions {
  readonly journal: Journal;
  readonly bar: ProgressBar;
  readonly jobs: number;
  readonly signal: AbortSignal;
}

/** Why an entrant cannot play at all. */
interface Forfeit {
  readonly reason: string;
  readonly log: string;
}

/** Builds the entrants and plays their runs. Each result is in the journal as soon as it is known. */
export class Referee {
  readonly #contest: Contest;
  readonly #journal: Journal;
  readonly #bar: ProgressBar;
  readonly #slots: Slots;
  readonly #breakdown = new AbortController();
  readonly #signal: AbortSignal;

  constructor(contest: Contest, { journal, bar, jobs, signal }: RefereeOptions) {
    this.#contest = contest;
    this.#journal = journal;
    this.#bar = bar;
    this.#slots = new Slots(jobs);
    this.#signal = AbortSignal.any([signal, this.#breakdown.signal]);
    setMaxListeners(0, this.#signal);
  }

  /** Rejects when it is interrupted or cannot keep a result, but only once every program has ended. */
  async play(desks: readonly Desk[]): Promise<void> {
    await this.#all(desks.map((desk) => this.#playDesk(desk)));
    this.#signal.throwIfAborted();
  }

  async #playDesk({ assignments, snapshot }: Desk): Promise<void> {
    const due = assignments.filter(({ mazes }) => mazes.length > 0);
    if (due.length === 0) return;
    const before = snapshot();
    for (const { key } of assignments) this.#journal.notePlaying(key);
    await this.#all(due.map((assignment) => this.#playEntrant(assignment)));
    const left = snapshot();
    for (const { key, entrant } of assignments) {
      const handedIn = [...before].filter(([path]) => this.#journal.recordOf(key)?.submitted.has(path));
      const edited = findChange({ submitted: new Map(handedIn) }, left);
      const advice = 'If that was not its own doing, run the contest once more with --again.';
      if (edited) this.#bar.say(printable(`${entrant.name}: ${edited} changed while it played. ${advice}`));
      this.#journal.notePause(key, left);
    }
  }

  async #playEntrant({ entrant, key, mazes }: Assignment): Promise<void> {
    const forfeit = await this.#prepare(entrant);
    if (!forfeit) {
      return this.#all(mazes.map((maze) => this.#slots.use(entrant, () => this.#playRun(entrant, key, maze))));
    }
    const { reason, log } = forfeit;
    for (const maze of mazes) {
      this.#journal.saveRun(key, maze.key, { status: 'resigned', steps: '', reason }, { log, notes: [] });
      this.#bar.count(false);
    }
  }

  async #prepare(entrant: Entrant): Promise<Forfeit | undefined> {
    const absence = describeAbsence(entrant);
    if (absence) return { reason: printable(absence), log: '' };
    const { build, dir: cwd } = entrant;
    if (build === undefined || cwd === undefined) return undefined;
    const { wrapper, conditions, limits, privateFiles: withheld } = this.#contest;
    const options = {
      cwd,
      seconds: conditions.buildSeconds,
      logBytes: limits.noteBytes,
      withheld,
      signal: this.#signal,
    };
    const command = [...(wrapper?.words ?? []), 'sh', '-c', build];
    const { fault, log } = await this.#slots.use(entrant, () => doChore(command, options));
    return fault === undefined ? undefined : { reason: `Its build ${fault}.`, log };
  }

  async #playRun({ player, dir }: Entrant, key: string, maze: ContestMaze): Promise<void> {
    const { wrapper, conditions, limits, privateFiles } = this.#contest;
    const placed: Player = player.kind === 'house' ? player : { ...player, cwd: dir, wrapper: wrapper?.words };
    const { run, log } = await runLocally(maze.maze, placed, {
      moveLimit: moveLimitOn(maze, this.#contest),
      seconds: conditions.seconds,
      limits,
      withheld: privateFiles,
      signal: this.#signal,
    });
    const { status, reason } = run.outcome;
    const remains = { log: status === 'finished' ? '' : log, notes: run.notebook.take() };
    this.#journal.saveRun(key, maze.key, { status, reason, steps: run.stepsAfter(0), path: run.path }, remains);
    this.#bar.count(status === 'finished');
  }

  /** Waits for all of the work. The first error stops the rest, and `play` throws it. */
  async #all(work: readonly Promise<void>[]): Promise<void> {
    await Promise.all(work.map((each) => each.catch((error: unknown) => this.#breakdown.abort(error))));
  }
}
