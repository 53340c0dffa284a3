import { batched } from './batches.ts';
import { closeRace, type RunToStop, stopRuns } from './races.ts';
import type { Db, RunRow } from './schema.ts';
import { lockWaitingRaces, type SeatRequest, takeSeats } from './take-seats.ts';

const SEAT_COLUMNS = ['id', 'seat', 'name', 'bot', 'tokenHash', 'status', 'reason'] as const;

export type SeatRow = Pick<RunRow, (typeof SEAT_COLUMNS)[number]>;

export type ChangeSeatResult = 'changed' | 'closed' | 'no_seat';

/** Who sits in a race. Seats are taken, renamed and freed under the race's lock, and only while it waits. */
export class SeatStore {
  readonly #db: Db;

  constructor(db: Db) {
    this.#db = db;
  }

  /** In the order in which they were taken. */
  all(raceId: string): Promise<SeatRow[]> {
    return this.#db.selectFrom('runs').select(SEAT_COLUMNS).where('raceId', '=', raceId).orderBy('id').execute();
  }

  find(raceId: string, by: 'name' | 'tokenHash', value: string): Promise<SeatRow | undefined> {
    return findSeat(this.#db, raceId, by, value);
  }

  /** Takes the lowest free seat, unless the token has one, and starts the race if it was the last. */
  readonly take = batched((requests: SeatRequest[]) => this.#db.transaction().execute((db) => takeSeats(db, requests)));

  rename(raceId: string, tokenHash: string, name: string): Promise<ChangeSeatResult | 'name_taken'> {
    return this.#db.transaction().execute(async (db) => {
      const [race] = await lockWaitingRaces(db, [raceId]);
      if (!race) return 'closed';
      const own = await findSeat(db, raceId, 'tokenHash', tokenHash);
      if (!own) return 'no_seat';
      if (own.name !== name && (await findSeat(db, raceId, 'name', name))) return 'name_taken';
      await db.updateTable('runs').set({ name }).where('id', '=', own.id).execute();
      return 'changed';
    });
  }

  /** No other seat's number changes, since its player has been told it. A rematch goes with its last player. */
  free(raceId: string, by: 'name' | 'tokenHash', value: string): Promise<ChangeSeatResult> {
    return this.#db.transaction().execute(async (db) => {
      const [race] = await lockWaitingRaces(db, [raceId]);
      if (!race) return 'closed';
      const seat = await findSeat(db, raceId, by, value);
      if (!seat) return 'no_seat';
      await db.deleteFrom('runs').where('id', '=', seat.id).execute();
      const joined = race.joined - Number(seat.bot === null);
      const bots = race.bots - Number(seat.bot !== null);
      await db
        .updateTable('races')
        .set({ joined, bots, removals: race.removals + 1, measured: 0 })
        .where('id', '=', raceId)
        .execute();
      if (race.rematchOf !== null && joined === 0) await closeRace(db, raceId, 'cancelled', 'Every player has left.');
      return 'changed';
    });
  }

  /** For a race that has started: the seat stays, and its run is given up. */
  stop(raceId: string, run: RunToStop): Promise<void> {
    return this.#db.transaction().execute((db) => stopRuns(db, raceId, 'resigned', run));
  }
}

function findSeat(db: Db, raceId: string, by: 'name' | 'tokenHash', value: string): Promise<SeatRow | undefined> {
  return db
    .selectFrom('runs')
    .select(SEAT_COLUMNS)
    .where('raceId', '=', raceId)
    .where(by, '=', value)
    .executeTakeFirst();
}
