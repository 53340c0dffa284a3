import { parseName } from '../../../shared/protocol/name.ts';
import { accept, type Result, refuse } from '../../../shared/protocol/refusal.ts';
import type { Accepted } from '../../../shared/protocol/replies.ts';
import type { RequestOf } from '../../../shared/protocol/requests.ts';
import type { RulesName } from '../../../shared/rules/index.ts';
import { FIRST_MOVE_MS } from '../../store/races.ts';
import type { RaceRow, RunRow } from '../../store/schema.ts';
import type { ServerContext } from '../context.ts';
import type { Peer } from '../peer.ts';
import { PlayerSession } from '../players/player-session.ts';
import type { Seating } from '../players/seating.ts';
import type { RaceScheduler } from '../races/race-scheduler.ts';
import type { Races } from '../races/races.ts';
import { noSeat, unknownRace } from '../refusals.ts';
import type { RoomHandle, Rooms } from '../rooms/rooms.ts';
import { findRaceToView } from './find-race.ts';
import type { Guests } from './guests.ts';
import { hashKey, MIN_KEY_CHARACTERS, newId, newKey } from './keys.ts';

/** Something that a connection holds until it asks for another, or closes. */
export interface Subscription {
  leave(): void;
}

/** A request's reply, which goes out before any push that follows from it. */
export type ReplyCallback<T> = (reply: T) => void;

/** Who asks for a seat. */
interface Joiner {
  readonly peer: Peer;
  readonly token: string;
  readonly tokenHash: string;
  readonly holder: string;
}

interface Joined {
  readonly session: PlayerSession;
  readonly reply: Accepted<'join'>;
}

interface AdmissionDeps {
  readonly context: ServerContext;
  readonly races: Races;
  readonly rooms: Rooms;
  readonly raceScheduler: RaceScheduler;
  readonly seating: Seating;
  readonly guests: Guests;
}

/** Lets players and spectators into races. */
export class Admission {
  readonly #deps: AdmissionDeps;

  constructor(deps: AdmissionDeps) {
    this.#deps = deps;
  }

  /** The session is not in its room yet: send the reply, then call `enterRoom`. */
  async join(peer: Peer, request: RequestOf<'join'>): Promise<Result<Joined>> {
    const { context, raceScheduler } = this.#deps;
    const { token = newKey() } = request;
    const name = request.name === undefined ? accept(undefined) : parseName(request.name, context.limits);
    if (!name.ok) return name;
    if (token.length < MIN_KEY_CHARACTERS && name.value !== undefined) {
      return refuse('unauthorized', `A token of your own making needs at least ${MIN_KEY_CHARACTERS} characters.`);
    }
    const tokenHash = hashKey(token);
    const joiner = { peer, token, tokenHash, holder: peer.sharesSeat ? `shared ${tokenHash}` : newId() };
    if (request.race === undefined) {
      return name.value === undefined ? noSeat() : this.#joinPractice(joiner, name.value, request.rules);
    }
    const race = await context.store.races.findTogether(request.race);
    if (!race) return unknownRace();

    return this.#withRoom(race, async (handle) => {
      const run = await this.#findSeat(race, joiner, name.value, request.token === undefined);
      if (!run.ok) return run;
      // A job's races are played one after another, so each one's clock waits for its runner.
      if (race.competitionKind === 'assignment' && race.status === 'waiting') await raceScheduler.start(race.id);
      return this.#sitDown(joiner, handle, race, run.value);
    });
  }

  async watch(
    peer: Peer,
    { race: id, hostKey: key, maze: wantsMaze = true }: RequestOf<'watch'>,
    sendReply: ReplyCallback<Accepted<'watch'>>,
  ): Promise<Result<Subscription>> {
    const found = await findRaceToView(this.#deps.context, id, key);
    if (!found.ok) return found;
    const { race, visibility } = found.value;
    return this.#withRoom(race, async ({ room, release }) => {
      const spectator = { peer, key, visibility, wantsMaze, onLeave: release };
      await room.watch(spectator, race, sendReply);
      return accept({ leave: () => room.unwatch(spectator) });
    });
  }

  /** The room stays acquired only if `admit` succeeds. */
  async #withRoom<T>(race: RaceRow, admit: (handle: RoomHandle) => Promise<Result<T>>): Promise<Result<T>> {
    const handle = this.#deps.rooms.acquire(race);
    let admitted: Result<T> | undefined;
    try {
      await handle.room.update(race);
      admitted = await admit(handle);
      return admitted;
    } finally {
      if (!admitted?.ok) handle.release();
    }
  }

  async #joinPractice(joiner: Joiner, name: string, rules: RulesName | undefined): Promise<Result<Joined>> {
    const { races, guests } = this.#deps;
    const { peer, tokenHash, holder } = joiner;
    const opened = (await guests.admit(peer.address)) ?? (await races.openPractice({ name, tokenHash, holder }, rules));
    if (!opened.ok) return opened;
    const { race, run, mazeText } = opened.value;
    return this.#withRoom(race, (handle) => {
      handle.room.useMaze(mazeText);
      return this.#sitDown(joiner, handle, race, run);
    });
  }

  /** The token's seat if it has one, and otherwise a new seat for the name. */
  async #findSeat(
    race: RaceRow,
    { tokenHash, holder }: Joiner,
    name: string | undefined,
    isNewToken: boolean,
  ): Promise<Result<RunRow>> {
    const { context, seating } = this.#deps;
    const { store, clock } = context;
    const claim = (): Promise<RunRow | undefined> =>
      store.runs.claim({ raceId: race.id, tokenHash, holder, awaitedUntil: clock.now() + FIRST_MOVE_MS });
    let run = isNewToken ? undefined : await claim();
    if (!run && name !== undefined) {
      const taken = await seating.take(race, name, tokenHash, holder);
      if (!taken.ok) return taken;
      run = taken.value ?? (await claim());
    }
    if (run) return accept(run);
    return (await store.races.findTogether(race.id)) ? noSeat() : unknownRace();
  }

  /** `race` was read before the seat was claimed. */
  async #sitDown(
    { peer, token, holder }: Joiner,
    handle: RoomHandle,
    race: RaceRow,
    run: RunRow,
  ): Promise<Result<Joined>> {
    const { context, raceScheduler } = this.#deps;
    // A whole batch gets its seats at the same moment.
    await context.scheduler.yield();
    const deps = { context, raceScheduler, handle, peer, token, holder, removalsAtJoin: race.removals };
    const session = await PlayerSession.load(deps, run);
    return accept({ session, reply: { ok: true, race: run.raceId, token, name: run.name, seat: run.seat } });
  }
}
