import { sql } from 'kysely';
import { valuesTable } from './batches.ts';
import { inLockOrder } from './locks.ts';
import { AWAITED_TO_END, startRaces } from './races.ts';
import type { Db, RaceRow, RunRow } from './schema.ts';

export interface SeatRequest {
  readonly raceId: string;
  readonly name: string;
  readonly tokenHash: string;
  /** The connection that sits down at once, if there is one. */
  readonly holder: string | null;
  readonly now: number;
}

type NoNewSeat = 'has_seat' | 'closed' | 'name_taken';

/** Of all who fill a race, through any number of servers, exactly one has started it. */
export type TakeSeatResult = { readonly run: RunRow; readonly startedRace: boolean } | NoNewSeat;

type Sitter = Pick<RunRow, 'raceId' | 'name' | 'tokenHash'>;
type WaitingRace = Pick<RaceRow, 'id' | 'players' | 'joined' | 'bots' | 'removals' | 'rematchOf'>;

/**
 * Call it in a transaction. Each request in turn gets its race's lowest free seat, and a race that is filled starts.
 * The number of statements does not depend on how many ask.
 */
export async function takeSeats(db: Db, requests: readonly SeatRequest[]): Promise<TakeSeatResult[]> {
  const races = await lockWaitingRaces(db, [...new Set(requests.map(({ raceId }) => raceId))]);
  const freeSeats = await freeSeatsOf(db, races);
  const choices = chooseSeats(requests, await sittersLike(db, requests), freeSeats);
  const chosen = choices.filter((choice) => typeof choice !== 'string');
  const runs = await insertRuns(db, chosen);
  const filled = chosen.filter(({ isLast }) => isLast).map(({ raceId }) => raceId);
  const now = Math.max(...requests.map((request) => request.now));
  const started = new Set(filled.length > 0 ? await startRaces(db, filled, now) : []);
  return choices.map((choice) =>
    typeof choice === 'string'
      ? choice
      : { run: runs.get(tokenKey(choice)) as RunRow, startedRace: choice.isLast && started.has(choice.raceId) },
  );
}

/** A race that no longer waits is left out. */
export function lockWaitingRaces(db: Db, ids: readonly string[]): Promise<WaitingRace[]> {
  const waiting = db
    .selectFrom('races')
    .select(['id', 'players', 'joined', 'bots', 'removals', 'rematchOf'])
    .where('id', 'in', ids)
    .where('status', '=', 'waiting');
  return inLockOrder(db, waiting).execute();
}

interface ChosenSeat extends SeatRequest {
  readonly seat: number;
  readonly isLast: boolean;
}

/** Takes what it gives out of `freeSeats`. A refused request uses up neither a seat nor a name. */
function chooseSeats(
  requests: readonly SeatRequest[],
  sitters: readonly Sitter[],
  freeSeats: ReadonlyMap<string, number[]>,
): (ChosenSeat | NoNewSeat)[] {
  const tokens = new Set(sitters.map(tokenKey));
  const names = new Set(sitters.map(nameKey));
  return requests.map((request) => {
    const free = freeSeats.get(request.raceId) ?? [];
    const [seat] = free;
    if (tokens.has(tokenKey(request))) return 'has_seat';
    if (seat === undefined) return 'closed';
    if (names.has(nameKey(request))) return 'name_taken';
    tokens.add(tokenKey(request));
    names.add(nameKey(request));
    free.shift();
    return { ...request, seat, isLast: free.length === 0 };
  });
}

/** For each race, as many seats as it still has for players, lowest first. */
async function freeSeatsOf(db: Db, races: readonly WaitingRace[]): Promise<Map<string, number[]>> {
  const withGaps = races.filter(({ removals }) => removals > 0).map(({ id }) => id);
  const seats = db.selectFrom('runs').select(['raceId', 'seat']).where('raceId', 'in', withGaps);
  const taken = new Set(withGaps.length > 0 ? (await seats.execute()).map((run) => `${run.raceId} ${run.seat}`) : []);
  return new Map(
    races.map(({ id, players, joined, bots, removals }) => {
      const free: number[] = [];
      for (let seat = removals > 0 ? 0 : bots + joined; free.length < players - joined; seat++) {
        if (removals === 0 || !taken.has(`${id} ${seat}`)) free.push(seat);
      }
      return [id, free];
    }),
  );
}

/** Those who already have one of the names or tokens that are asked for. */
async function sittersLike(db: Db, requests: readonly SeatRequest[]): Promise<Sitter[]> {
  const asked = valuesTable(requests.map(({ raceId, name, tokenHash }) => [raceId, name, tokenHash]));
  // A union, since with `or` neither index would be used.
  const { rows } = await sql<Sitter>`
    with asked (race_id, name, token_hash) as ${asked}
    select race_id, name, runs.token_hash from asked join runs using (race_id, name)
    union all
    select race_id, runs.name, token_hash from asked join runs using (race_id, token_hash)`.execute(db);
  return rows;
}

/** Gives the new rows by their `tokenKey`. */
async function insertRuns(db: Db, seats: readonly ChosenSeat[]): Promise<Map<string, RunRow>> {
  if (seats.length === 0) return new Map();
  const runs = await db
    .insertInto('runs')
    .values(seats.map(({ now, isLast, ...run }) => ({ ...run, awaitedUntil: AWAITED_TO_END })))
    .returningAll()
    .execute();
  await db
    .updateTable('races')
    .set({ joined: sql`(select count(*) from runs where race_id = races.id) - bots`, measured: 0 })
    .where('id', 'in', [...new Set(seats.map(({ raceId }) => raceId))])
    .execute();
  return new Map(runs.map((run) => [tokenKey(run), run]));
}

function nameKey({ raceId, name }: Sitter): string {
  return `${raceId} ${name}`;
}

/** Tells a seat from all others, in any race. */
export function tokenKey({ raceId, tokenHash }: Pick<RunRow, 'raceId' | 'tokenHash'>): string {
  return `${raceId} ${tokenHash}`;
}
