import { isDeepStrictEqual } from 'node:util';
import pMemoize from 'p-memoize';
import { Maze } from '../../../shared/maze/maze.ts';
import { type MazeJson, NO_MAZE_LIMITS, setupOf } from '../../../shared/maze/maze-json.ts';
import type { Finish, Push, PushType } from '../../../shared/protocol/pushes.ts';
import type { Rematch } from '../../../shared/protocol/race-routes.ts';
import { orThrow } from '../../../shared/protocol/refusal.ts';
import type { Accepted } from '../../../shared/protocol/replies.ts';
import { RACE_STATUSES } from '../../../shared/rules/outcome.ts';
import { RACE_DELETED } from '../../failure.ts';
import { batches } from '../../store/batches.ts';
import type { RaceState } from '../../store/races.ts';
import type { RaceRow } from '../../store/schema.ts';
import { coalesce } from '../../work/coalesce.ts';
import { finishOf } from '../access/visibility.ts';
import type { ServerContext } from '../context.ts';
import { type Peer, push } from '../peer.ts';
import { withFittingStandings } from './message-size.ts';
import { RoomSessions, type SessionListener } from './room-sessions.ts';
import { RoomSpectators, type Spectator } from './room-spectators.ts';

const PEERS_PER_PUSH = 50;

/** What one server holds of a race while somebody here plays or watches it. */
export class Room {
  readonly #context: ServerContext;
  readonly #sessions: RoomSessions;
  #race: RaceRow;
  /** Made for the first spectator, since most races have none. */
  #spectators: RoomSpectators | undefined;
  #mazeText: string | undefined;
  #finish: Finish | undefined;
  #rematch: Rematch | null = null;
  #removalsChecked = 0;
  #isStartAnnounced = false;
  /** Spectators are told the finish after their last frame, which can be later than the players are. */
  #isFinishShown = false;

  constructor(context: ServerContext, race: RaceRow) {
    this.#context = context;
    this.#race = race;
    this.#sessions = new RoomSessions(context, race.id);
  }

  get race(): RaceRow {
    return this.#race;
  }

  /** True once the players here have been told the end. */
  get isOver(): boolean {
    return this.#finish !== undefined;
  }

  /** One copy, shared by all of the race's runs. */
  readonly maze = pMemoize(async (): Promise<Maze> => {
    const yieldIfDue = this.#context.scheduler.yielder();
    const setup = orThrow(setupOf(await this.#readMaze(), NO_MAZE_LIMITS));
    await yieldIfDue();
    const maze = orThrow(Maze.from(setup, NO_MAZE_LIMITS));
    await yieldIfDue();
    return maze;
  });

  /** Spares the room the reading of a maze that has just been made. */
  useMaze(text: string): void {
    this.#mazeText = text;
  }

  /** Call it once the join has been answered: the pushes that the player has missed follow at once. */
  addSession(session: SessionListener): void {
    if (!this.#sessions.add(session)) return;
    // Its seat may have been removed while it was loading.
    if (this.#race.removals > session.removalsAtJoin)
      this.#context.tasks.run('checking seats', this.#sessions.checkRemovals);
    if (this.#rematch) push([session.peer], 'rematch', { race: this.#race.id, rematch: this.#rematch });
    if (this.#race.deadline !== null) session.onStart();
    if (!this.#finish) return;
    session.onFinish();
    push([session.peer], 'finish', this.#finish);
  }

  removeSession(session: SessionListener): void {
    this.#sessions.delete(session);
  }

  /** `sendReply` gets the snapshot, and must send it before it returns, since frames follow on from it. */
  async watch(
    spectator: Spectator,
    checkedAt: RaceState,
    sendReply: (snapshot: Accepted<'watch'>) => void,
  ): Promise<void> {
    this.#spectators ??= new RoomSpectators(this.#context, this.#race.id, () => this.#readMaze());
    const spectators = this.#spectators;
    const maze = await spectators.mazeFor(spectator);
    await spectators.feed.catchUp();
    await this.#context.scheduler.yield();
    sendReply(spectators.add(spectator, maze, this.#rematch));
    if (this.#finish && this.#isFinishShown) push([spectator.peer], 'finish', this.#finish);
    // Its key may have been taken away since it was checked.
    if (this.#race.removals > checkedAt.removals) this.#context.tasks.run('checking keys', spectators.checkKeys);
  }

  unwatch(spectator: Spectator): void {
    this.#spectators?.delete(spectator);
  }

  scheduleFrame(): void {
    this.#spectators?.feed.scheduleFrame();
  }

  readonly refresh = coalesce(async () => this.update(await this.#context.store.races.findTogether(this.#race.id)));

  /** Takes in a reading of the race, or none if it is gone. Readings may come out of order, so it never goes back. */
  async update(state: RaceState | undefined): Promise<void> {
    if (!state) return this.#onDeleted();
    const { status, closure, startsAt, deadline, removals, rematchId } = state;
    // First, so that nobody who has been removed is told that the race has started.
    if (removals > this.#removalsChecked) await this.#onRemovals(removals);
    const race = this.#race;
    const hasChanged = status !== race.status || startsAt !== race.startsAt || deadline !== race.deadline;
    if (hasChanged && RACE_STATUSES.indexOf(status) >= RACE_STATUSES.indexOf(race.status)) {
      this.#race = { ...race, status, closure, startsAt, deadline };
    }
    this.scheduleFrame();
    const isUnannounced =
      this.#race.status === 'finished' ? !this.#isFinishShown : this.#race.deadline !== null && !this.#isStartAnnounced;
    if (isUnannounced) await this.#announce();
    const isRematchOpen = this.#rematch !== null && this.#rematch.status !== 'finished';
    if (isRematchOpen || (rematchId !== null && rematchId !== this.#rematch?.race)) await this.#followRematch();
  }

  #onDeleted(): void {
    this.#spectators?.evictAll(RACE_DELETED);
    for (const session of this.#sessions) {
      push([session.peer], 'evicted', { race: this.#race.id, error: RACE_DELETED.error });
      session.onRemoved();
    }
  }

  /** A seat, a key or a name has been taken away. */
  async #onRemovals(removals: number): Promise<void> {
    this.#race = { ...this.#race, removals: Math.max(removals, this.#race.removals) };
    await this.#sessions.checkRemovals();
    await this.#spectators?.checkKeys();
    if (this.#finish) this.#finish = await this.#readFinish();
    this.#removalsChecked = removals;
  }

  readonly #announce = coalesce(async () => {
    const race = this.#race;
    if (race.deadline !== null && !this.#isStartAnnounced) {
      const yieldIfDue = this.#context.scheduler.yielder();
      for (const session of this.#sessions) {
        session.onStart();
        await yieldIfDue();
      }
      this.#isStartAnnounced = true;
    }
    if (race.status !== 'finished' || this.#isFinishShown) return;
    const read = await this.#readFinish();
    await this.#spectators?.feed.catchUp();
    const sessions = this.#finish ? [] : [...this.#sessions];
    const finish = this.#finish ?? read;
    this.#finish = finish;
    this.#isFinishShown = !this.#spectators?.feed.isBehind;
    for (const session of sessions) session.onFinish();
    const players = sessions.filter((session) => !session.defersFinish(finish)).map(({ peer }) => peer);
    await this.#broadcast([...players, ...(this.#isFinishShown ? this.#spectatorPeers : [])], 'finish', finish);
  });

  readonly #followRematch = coalesce(async () => {
    const { races, rematches } = this.#context.store;
    const race = await races.find(this.#race.id);
    if (!race) return;
    // To those who were told of it, a rematch that is deleted has finished.
    const rematch: Rematch | null =
      (await rematches.find(race)) ?? (this.#rematch && { ...this.#rematch, status: 'finished', asked: [] });
    if (!rematch || isDeepStrictEqual(rematch, this.#rematch)) return;
    this.#rematch = rematch;
    const players = Array.from(this.#sessions, ({ peer }) => peer);
    await this.#broadcast([...players, ...this.#spectatorPeers], 'rematch', { race: race.id, rematch });
  });

  get #spectatorPeers(): Peer[] {
    return this.#spectators?.peers ?? [];
  }

  /** A thousand rows to a thousand is 100 MB, so it goes out a few at a time. */
  async #broadcast<T extends PushType>(audience: Peer[], type: T, body: Push<T>): Promise<void> {
    const yieldIfDue = this.#context.scheduler.yielder();
    for (const peers of batches(audience, PEERS_PER_PUSH)) {
      push(peers, type, body);
      await yieldIfDue();
    }
  }

  async #readFinish(): Promise<Finish> {
    return withFittingStandings(finishOf(this.#race, await this.#context.store.runs.heads(this.#race.id)));
  }

  async #readMaze(): Promise<MazeJson> {
    const yieldIfDue = this.#context.scheduler.yielder();
    const json = JSON.parse(this.#mazeText ?? (await this.#context.store.races.mazeText(this.#race.mazeId)));
    await yieldIfDue();
    return json;
  }
}
