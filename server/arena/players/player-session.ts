import type { Finish, Start } from '../../../shared/protocol/pushes.ts';
import { type Refusal, refuse } from '../../../shared/protocol/refusal.ts';
import type { Reply } from '../../../shared/protocol/replies.ts';
import type { PlayRequest, PlayType, RequestOf } from '../../../shared/protocol/requests.ts';
import { startOf } from '../../../shared/rules/controller.ts';
import { describeNoStart } from '../../../shared/rules/outcome.ts';
import type { RunRow } from '../../store/schema.ts';
import type { ServerContext } from '../context.ts';
import { type Peer, push } from '../peer.ts';
import type { RaceScheduler } from '../races/race-scheduler.ts';
import { ENDED_BY_HOST, notJoined, serverStopping } from '../refusals.ts';
import type { Room } from '../rooms/room.ts';
import type { SessionListener } from '../rooms/room-sessions.ts';
import type { RoomHandle } from '../rooms/rooms.ts';
import { Deadlines, type RunTimes } from './deadlines.ts';
import { Pace } from './pace.ts';
import { StoredRun } from './stored-run.ts';

/** A paced walk can take days, and a seat whose connection has gone is let go after this long. */
const MAX_SLEEP_MS = 1000;

export interface SessionDeps {
  readonly context: ServerContext;
  readonly raceScheduler: RaceScheduler;
  readonly handle: RoomHandle;
  readonly peer: Peer;
  readonly token: string;
  readonly holder: string;
  readonly removalsAtJoin: number;
}

/** One connection's hold on one run. It keeps requests to the race's clock and pace, and takes one at a time. */
export class PlayerSession implements SessionListener {
  readonly peer: Peer;
  readonly runId: number;
  readonly raceId: string;
  readonly token: string;
  readonly tokenHash: string;
  readonly claim: number;
  readonly removalsAtJoin: number;
  readonly #deps: SessionDeps;
  readonly #room: Room;
  readonly #pace: Pace;
  readonly #deadlines: Deadlines;
  readonly #stored: StoredRun;
  #hasStarted = false;
  #hasLeft = false;
  /** Set once the store is known to hold the run as given up. */
  #stop: { reason: string | undefined } | undefined;
  #isAnswering = false;
  #deferredFinish: Finish | undefined;

  private constructor(deps: SessionDeps, row: RunRow) {
    this.#deps = deps;
    this.#room = deps.handle.room;
    this.peer = deps.peer;
    this.runId = row.id;
    this.raceId = row.raceId;
    this.token = deps.token;
    this.tokenHash = row.tokenHash ?? '';
    this.claim = row.version;
    this.removalsAtJoin = deps.removalsAtJoin;
    this.#pace = new Pace(this.#room.race.pace);
    this.#deadlines = new Deadlines(deps.context, row);
    this.#stored = new StoredRun(deps.context, this.#room, this.#pace);
  }

  static async load(deps: SessionDeps, row: RunRow): Promise<PlayerSession> {
    const session = new PlayerSession(deps, row);
    await session.#stored.load(row);
    return session;
  }

  get hasLeft(): boolean {
    return this.#hasLeft;
  }

  /** A measure of the memory that its run holds. */
  get mazeSquares(): number {
    const seen = this.#stored.run?.seen;
    return seen ? seen.width * seen.height : 0;
  }

  /** The times that apply to this run, once its race has started. */
  times(): RunTimes {
    if (this.#hasLeft) return {};
    this.#deadlines.refreshSoon();
    return this.#deadlines.in(this.#room.race);
  }

  /** Call it once the join has been answered. */
  enterRoom(): void {
    this.#room.addSession(this);
  }

  leave(): void {
    this.#hasLeft = true;
    this.#room.removeSession(this);
    this.#deps.handle.release();
  }

  /** The run as it stands. Undefined before the race starts, and during a request. */
  start(): Start | undefined {
    const { race } = this.#room;
    const { id, deadline } = race;
    const { run } = this.#stored;
    if (!run || deadline === null) return undefined;
    return { ...startOf(run, { id, deadline }, this.#deps.context.limits), ...this.#deadlines.in(race) };
  }

  onStart(): void {
    const start = !this.#hasStarted && this.start();
    if (!start) return;
    this.#hasStarted = true;
    push([this.peer], 'start', start);
  }

  onFinish(): void {
    const { closure } = this.#room.race;
    this.#stored.run?.stop('out_of_time', closure === 'ended' ? ENDED_BY_HOST : undefined);
  }

  onReplaced(): void {
    if (this.#hasLeft) return;
    this.leave();
    push([this.peer], 'replaced', { race: this.raceId });
  }

  onRemoved(): void {
    if (this.#hasLeft) return;
    this.leave();
    // As `replaced`, so that a program that knows no more than that push stops waiting too.
    push([this.peer], 'replaced', { race: this.raceId, removed: true });
  }

  onStopped(reason: string | undefined): void {
    this.#stop = { reason };
    this.#tellStop();
  }

  defersFinish(finish: Finish): boolean {
    if (this.#isAnswering) this.#deferredFinish = finish;
    return this.#isAnswering;
  }

  /** Call it after each reply: a player hears how its `exit` went before it hears the `finish` that this brought. */
  onAnswered(): void {
    this.#isAnswering = false;
    this.#tellStop();
    if (this.#deferredFinish) push([this.peer], 'finish', this.#deferredFinish);
    this.#deferredFinish = undefined;
  }

  /** Throws if the store fails. The request may then have been stored or not, and the next one finds out. */
  async ask(request: PlayRequest): Promise<Reply<PlayType>> {
    this.#isAnswering = true;
    const { clock } = this.#deps.context;
    if (this.#hasLeft) return notJoined();
    const mayBeBehind = !this.#stored.run || this.peer.sharesSeat;
    if (mayBeBehind && !(await this.#reload())) return notJoined();
    const isPaced = this.#room.race.pace > 0;
    if (isPaced && !(await this.#sleepUntil(this.#pace.dueAt(request)))) return serverStopping();
    if (this.#mustCheckClock()) {
      const refusal = await this.#checkClock();
      if (refusal) return refusal;
      // The sleep may have been cut short by a deadline that has since been put off.
      if (this.#msToSleep(this.#pace.dueAt(request)) > 0) return this.ask(request);
    }
    const { run } = this.#stored;
    if (!run || this.#hasLeft) return notJoined();
    const tooLate = isPaced && this.#pace.refuseIfTooLate(run, request, (this.#room.race.deadline ?? 0) - clock.now());
    if (tooLate) return tooLate;

    const { moves, status } = run;
    const reply = await this.#stored.answer(request);
    return this.#conclude(request, reply, run.moves - moves, run.status !== status);
  }

  /** As `ask`, for a move that has nothing to wait for but its commit. For any other it does nothing, and returns false. */
  tryMove(
    request: RequestOf<'move'>,
    onReply: (reply: Reply<PlayType>) => void,
    onFailure: (error: unknown) => void,
  ): boolean {
    const { run } = this.#stored;
    const isPaced = this.#room.race.pace > 0;
    if (!run || this.#hasLeft || this.peer.sharesSeat || isPaced || this.#mustCheckClock()) return false;
    this.#isAnswering = true;
    const { moves, status } = run;
    const onResult = (reply: Reply<PlayType> | undefined): void => {
      if (reply && run.status === status) {
        this.#afterSteps(run.moves - moves);
        onReply(reply);
      } else {
        // A write that lost, or a run that ended, has more to wait for.
        this.#conclude(request, reply, run.moves - moves, run.status !== status)
          .then(onReply)
          .catch(onFailure);
      }
    };
    this.#stored.move(request, onResult, onFailure);
    return true;
  }

  /** What follows a request's commit. */
  async #conclude(
    request: PlayRequest,
    reply: Reply<PlayType> | undefined,
    steps: number,
    hasEnded: boolean,
  ): Promise<Reply<PlayType>> {
    // Somebody else wrote first: the clock, the organiser or a newer connection. Answer from what they left.
    if (!reply) return this.ask(request);
    if (hasEnded) await this.#reportEnd();
    this.#afterSteps(steps);
    const { clock } = this.#deps.context;
    // A walk is answered when its last step is due.
    if (this.#room.race.pace > 0 && steps > 0) await this.#sleepUntil(this.#pace.spend(steps, clock.now()));
    return reply;
  }

  #afterSteps(steps: number): void {
    if (this.#room.isOver) this.onFinish();
    if (steps > 0) this.#deadlines.onMoved();
  }

  /** Before the start, and at the deadline, this server's copy of the race is not enough to go on. */
  #mustCheckClock(): boolean {
    const { status, deadline } = this.#room.race;
    return !this.#hasStarted || (status === 'running' && this.#deps.context.clock.now() >= (deadline ?? 0));
  }

  async #checkClock(): Promise<Refusal | undefined> {
    const { raceScheduler } = this.#deps;
    if (this.#hasStarted) await raceScheduler.checkTime(this.#room.race);
    await this.#room.refresh();
    if (this.#hasLeft) return notJoined();
    this.onStart();
    if (this.#hasStarted) return undefined;
    return this.#room.isOver
      ? refuse('run_over', describeNoStart(this.#room.race.closure))
      : refuse('not_started', 'The race has not started. Wait for `start`.');
  }

  async #reportEnd(): Promise<void> {
    const { raceScheduler, context } = this.#deps;
    // The run's end is stored whatever happens here, and a sweep will finish the race.
    await raceScheduler
      .finishIfDue(this.#room.race)
      .catch((error) => context.tasks.logFailure('finishing a race', error));
  }

  /** False if the server is stopping instead. */
  async #sleepUntil(time: number): Promise<boolean> {
    while (this.#msToSleep(time) > 0) {
      if (!(await this.#deps.context.tasks.sleep(Math.min(MAX_SLEEP_MS, this.#msToSleep(time))))) return false;
    }
    return true;
  }

  /** Nobody is kept waiting past the end of their run. */
  #msToSleep(until: number): number {
    if (this.#hasLeft || this.#stop || this.#room.isOver) return 0;
    return Math.min(until, this.#room.race.deadline ?? 0) - this.#deps.context.clock.now();
  }

  /** False if the seat is no longer this session's. */
  async #reload(): Promise<boolean> {
    const { context, holder } = this.#deps;
    const row = await context.store.runs[this.peer.sharesSeat ? 'heldBy' : 'reclaim'](this.runId, holder);
    if (row) {
      await this.#stored.load(row);
      if (row.moves > 0) this.#deadlines.onMoved();
    } else {
      // The room gives the true cause if the race was deleted, or the seat taken away.
      await this.#room.refresh();
      this.onReplaced();
    }
    return row !== undefined;
  }

  #tellStop(): void {
    const { run } = this.#stored;
    if (!this.#stop || !run || this.#isAnswering || run.status !== 'racing') return;
    run.stop('resigned', this.#stop.reason);
    if (this.#hasStarted) push([this.peer], 'stopped', { race: this.raceId, ...run.outcome });
  }
}
