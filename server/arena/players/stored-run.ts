import type { Refusal } from '../../../shared/protocol/refusal.ts';
import type { Reply } from '../../../shared/protocol/replies.ts';
import type { PlayRequest, PlayType, RequestOf } from '../../../shared/protocol/requests.ts';
import { replayEnding } from '../../../shared/replay/replay.ts';
import { answer, answerInSlices, mayTakeLong } from '../../../shared/rules/controller.ts';
import { Notebook } from '../../../shared/rules/note.ts';
import type { RunStatus } from '../../../shared/rules/outcome.ts';
import { Run } from '../../../shared/rules/run.ts';
import { STEPS_PER_SLICE } from '../../../shared/rules/sliced.ts';
import type { LogEntry, RunLog } from '../../store/run-log.ts';
import type { RunRow } from '../../store/schema.ts';
import type { ServerContext } from '../context.ts';
import type { Room } from '../rooms/room.ts';
import type { Pace } from './pace.ts';

/** A run in memory, and the place in its log that it has reached. */
interface RunCopy {
  readonly run: Run;
  readonly log: RunLog;
}

/** A copy that a request is changing, and how its run stood before. */
interface Change {
  readonly copy: RunCopy;
  readonly movesBefore: number;
  readonly statusBefore: RunStatus;
  readonly noteBytesBefore: number;
}

type OnReply = (reply: Reply<PlayType> | undefined) => void;

/** A run whose every change is stored before it is answered. */
export class StoredRun {
  readonly #context: ServerContext;
  readonly #room: Room;
  readonly #pace: Pace;
  #copy: RunCopy | undefined;

  constructor(context: ServerContext, room: Room, pace: Pace) {
    this.#context = context;
    this.#room = room;
    this.#pace = pace;
  }

  /** Undefined whenever memory may be ahead of the log: during a request, and after a write that lost or failed. */
  get run(): Run | undefined {
    return this.#copy?.run;
  }

  /** Brings the run up to `row`. A copy in memory is kept, and only what it lacks is read. */
  async load(row: RunRow): Promise<void> {
    if (this.#copy?.log.version === row.version) return;
    // An end may be in memory alone, as when the race finished before this server had read the last moves.
    const earlier = this.#copy?.run.status === 'racing' ? this.#copy : undefined;
    this.#copy = undefined;
    this.#copy = await replayLog(this.#context, this.#room, row, earlier);
    this.#pace.resume(row, this.#context.clock.now());
  }

  /** No reply if somebody else wrote to the log first. Load the run again then. */
  async answer(request: PlayRequest): Promise<Reply<PlayType> | undefined> {
    const { limits, scheduler } = this.#context;
    const change = this.#beginChange();
    if (!change) return undefined;
    const { run } = change.copy;
    const reply = mayTakeLong(request)
      ? await scheduler.inSlices(answerInSlices(run, request, limits))
      : answer(run, request, limits);
    // Long walks that end together would otherwise make one long commit.
    if (run.moves - change.movesBefore > STEPS_PER_SLICE) await scheduler.yield();
    return new Promise((resolve, reject) => this.#store(change, reply, resolve, reject));
  }

  /** As `answer`, with callbacks. */
  move(request: RequestOf<'move'>, onReply: OnReply, onFailure: (error: unknown) => void): void {
    const change = this.#beginChange();
    if (change) this.#store(change, answer(change.copy.run, request, this.#context.limits), onReply, onFailure);
    else onReply(undefined);
  }

  #beginChange(): Change | undefined {
    const copy = this.#copy;
    if (!copy) return undefined;
    this.#copy = undefined;
    const { moves, status, notebook } = copy.run;
    return { copy, movesBefore: moves, statusBefore: status, noteBytesBefore: notebook.bytes };
  }

  #store(change: Change, reply: Reply<PlayType>, onReply: OnReply, onFailure: (error: unknown) => void): void {
    const { copy, movesBefore, statusBefore, noteBytesBefore } = change;
    const { run, log } = copy;
    if (run.moves === movesBefore && run.status === statusBefore && run.notebook.bytes === noteBytesBefore) {
      this.#copy = copy;
      onReply(reply);
      return;
    }
    const walkEndsAt = this.#pace.endOfWalk(run.moves - movesBefore, this.#context.clock.now());
    const onStored = (won: boolean): void => {
      if (won) {
        this.#context.events.publish('moved', this.#room.race.id);
        this.#copy = copy;
      }
      onReply(won ? reply : undefined);
    };
    log.append(entrySince(run, movesBefore, walkEndsAt), onStored, onFailure);
  }
}

/** A restart, a failover and an ordinary rejoin all rebuild a run in this way. */
async function replayLog(context: ServerContext, room: Room, row: RunRow, earlier?: RunCopy): Promise<RunCopy> {
  const notebook = earlier?.run.notebook ?? new Notebook(context.limits.noteBytes);
  notebook.restoreBytes(row.noteBytes);
  const { rules, moveLimit } = room.race;
  const run = earlier?.run ?? new Run(await room.maze(), { rules, moveLimit, notebook });
  const yieldIfDue = context.scheduler.yielder();
  for (const note of await context.store.runs.notes(row, earlier?.log.noteCount)) {
    notebook.restore(JSON.parse(note));
    await yieldIfDue();
  }
  for await (const steps of context.store.runs.steps(row, run.moves)) {
    mustHold(await context.scheduler.inSlices(run.walkInSlices(steps)));
    await yieldIfDue();
  }
  const ending = { status: row.status, path: row.path ?? undefined, reason: row.reason ?? undefined };
  mustHold(await context.scheduler.inSlices(replayEnding(run, ending)));
  run.latestSeq = row.latestSeq;
  return { run, log: context.store.logAt(row) };
}

/** What has happened to a run since it had made so many moves. It takes the run's new notes. */
function entrySince(run: Run, moves: number, walkEndsAt: number | undefined): LogEntry {
  const { latestSeq, outcome, path, notebook, seen, state } = run;
  return {
    steps: run.stepsAfter(moves),
    latestSeq,
    east: seen.at.x - seen.entrance.x,
    south: seen.at.y - seen.entrance.y,
    outcome,
    costIfStopped: state.costIfStopped,
    path,
    notes: notebook.take(),
    noteBytes: notebook.bytes,
    walkEndsAt,
  };
}

function mustHold(refusal: Refusal | undefined): void {
  if (refusal) throw new Error(`A stored run breaks the rules: ${refusal.error.code}.`);
}
