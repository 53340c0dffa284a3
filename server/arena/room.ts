import { Maze } from '../../shared/maze/maze.ts';
import { type MazeJson, NO_MAZE_LIMITS, setupOf } from '../../shared/maze/maze-json.ts';
import type { Finish } from '../../shared/protocol/pushes.ts';
import { orThrow } from '../../shared/protocol/refusal.ts';
import type { Accepted } from '../../shared/protocol/replies.ts';
import { RACE_STATUSES } from '../../shared/rules/outcome.ts';
import type { RaceClock } from '../store/races.ts';
import type { RaceRow } from '../store/schema.ts';
import { remembered } from '../work/remembered.ts';
import { singleFile } from '../work/single-file.ts';
import { Feed } from './feed.ts';
import type { Grounds } from './grounds.ts';
import { type Peer, push } from './peer.ts';
import { sightOf, standingsOf } from './visibility.ts';

const PEERS_A_PUSH = 50;

/** A seat, as its room knows it. */
export interface Occupant {
  readonly peer: Peer;
  readonly runId: number;
  /** The version of the run that its claim on the seat took. */
  readonly claim: number;
  /** Each of these may be called again, and then does nothing. */
  onStart(): void;
  onFinish(): void;
  onReplaced(): void;
  /** True if it is answering a request, and will push this itself after the reply. */
  holdsBack(finish: Finish): boolean;
}

/** What one server holds of a race while somebody here plays or watches it. */
export class Room {
  readonly #grounds: Grounds;
  readonly #occupants = new Map<number, Occupant>();
  readonly #mazeJson = remembered(() => this.#readMaze());
  #race: RaceRow;
  #feed: Feed | undefined;
  #finish: Finish | undefined;
  #isStartAnnounced = false;

  constructor(grounds: Grounds, race: RaceRow) {
    this.#grounds = grounds;
    this.#race = race;
  }

  get race(): RaceRow {
    return this.#race;
  }

  /** True once everybody here has been told the end, after which there is nothing to look for. */
  get isOver(): boolean {
    return this.#finish !== undefined;
  }

  /** One copy, shared by all of the race's runs. */
  readonly maze = remembered(async (): Promise<Maze> => {
    const breathe = this.#grounds.turns.breather();
    const setup = orThrow(setupOf(await this.#readMaze(), NO_MAZE_LIMITS));
    await breathe();
    const maze = orThrow(Maze.from(setup, NO_MAZE_LIMITS));
    await breathe();
    return maze;
  });

  /** Call it once the join has been answered: the pushes that the player has missed follow at once. */
  seat(occupant: Occupant): void {
    const sitting = this.#occupants.get(occupant.runId);
    // Two joins can finish loading in another order than they claimed the seat, and the later claim holds it.
    if (sitting && sitting.claim > occupant.claim) {
      occupant.onReplaced();
      return;
    }
    sitting?.onReplaced();
    this.#occupants.set(occupant.runId, occupant);
    if (this.#race.deadline !== null) occupant.onStart();
    if (!this.#finish) return;
    occupant.onFinish();
    push([occupant.peer], 'finish', this.#finish);
  }

  unseat(occupant: Occupant): void {
    if (this.#occupants.get(occupant.runId) === occupant) this.#occupants.delete(occupant.runId);
  }

  /** `welcome` gets the snapshot, and must send it before it returns, since frames follow on from it. */
  async watch(peer: Peer, isHost: boolean, welcome: (snapshot: Accepted<'watch'>) => void): Promise<void> {
    const sight = sightOf(this.#race, isHost);
    const maze = sight === 'standings' ? undefined : await this.#mazeJson();
    this.#feed ??= new Feed(this.#grounds, this.#race.id);
    const feed = this.#feed;
    await feed.catchUp();
    await this.#grounds.turns.take();
    welcome(feed.add(peer, sight, maze));
    if (this.#finish) push([peer], 'finish', this.#finish);
  }

  unwatch(peer: Peer): void {
    this.#feed?.remove(peer);
  }

  stir(): void {
    this.#feed?.stir();
  }

  readonly refresh = singleFile(async () => {
    const [clock] = await this.#grounds.store.races.clocks([this.#race.id]);
    if (clock) await this.notice(clock);
  });

  /** Takes in a reading of the race's clock. Readings may arrive out of order, and the race never goes back. */
  async notice(clock: RaceClock): Promise<void> {
    if (RACE_STATUSES.indexOf(clock.status) >= RACE_STATUSES.indexOf(this.#race.status)) {
      const { status, startsAt, deadline } = clock;
      const race = this.#race;
      if (status !== race.status || startsAt !== race.startsAt || deadline !== race.deadline) {
        this.#race = { ...race, status, startsAt, deadline };
      }
    }
    this.stir();
    const isNews =
      this.#race.status === 'finished' ? !this.#finish : this.#race.deadline !== null && !this.#isStartAnnounced;
    if (isNews) await this.#announce();
  }

  close(): void {
    this.#feed?.close();
  }

  readonly #announce = singleFile(async () => {
    const race = this.#race;
    if (race.deadline !== null && !this.#isStartAnnounced) {
      const breathe = this.#grounds.turns.breather();
      for (const occupant of this.#occupants.values()) {
        occupant.onStart();
        await breathe();
      }
      this.#isStartAnnounced = true;
    }
    if (race.status !== 'finished' || this.#finish) return;
    const heads = await this.#grounds.store.runs.heads(race.id);
    await this.#feed?.catchUp();
    const finish = { race: race.id, standings: standingsOf(race, heads, 'all'), shortest: race.shortest };
    this.#finish = finish;
    const occupants = [...this.#occupants.values()];
    for (const occupant of occupants) occupant.onFinish();
    const players = occupants.filter((occupant) => !occupant.holdsBack(finish)).map(({ peer }) => peer);
    await this.#tell([...players, ...(this.#feed?.spectators ?? [])], finish);
  });

  /** A thousand rows to a thousand players is a hundred megabytes, so it goes out a few at a time. */
  async #tell(peers: Peer[], finish: Finish): Promise<void> {
    const breathe = this.#grounds.turns.breather();
    while (peers.length > 0) {
      push(peers.splice(0, PEERS_A_PUSH), 'finish', finish);
      await breathe();
    }
  }

  async #readMaze(): Promise<MazeJson> {
    const breathe = this.#grounds.turns.breather();
    const json = JSON.parse(await this.#grounds.store.races.mazeText(this.#race.mazeId));
    await breathe();
    return json;
  }
}
