import { sql } from 'kysely';
import { inIndexOrder } from './index-order.ts';
import { deleteRaceInSlices, deleteRaces, type Transact } from './race-deletion.ts';
import { stopRuns } from './races.ts';
import type { Db, RaceRow } from './schema.ts';
import { letMovesIn, SLICE_BYTES, slices } from './slices.ts';

export interface SizedRace {
  readonly id: string;
  readonly bytes: number;
}

export type MeasuredRace = SizedRace & Pick<RaceRow, 'status' | 'joined' | 'competitionId'>;

/** Finds the guests' races that are next to go when room runs out, and ends or deletes them. */
export class GuestRaceStore {
  readonly #db: Db;

  constructor(db: Db) {
    this.#db = db;
  }

  /** Those that were opened by `time`, and that still wait for their first player. Oldest first. */
  unjoined(time: number): Promise<MeasuredRace[]> {
    const races = this.#measured()
      .where(sql<boolean>`status = 'waiting' and coalesce(competition_id, '') = ''`)
      .where('createdAt', '<=', time)
      .where('joined', '=', 0);
    return inIndexOrder(races, 'createdAt').execute();
  }

  /** Largest first. */
  unfinished(): Promise<MeasuredRace[]> {
    return this.#measured().where('status', '<>', 'finished').orderBy('countedBytes', 'desc').execute();
  }

  #measured() {
    return this.#db
      .selectFrom('races')
      .select(['id', 'status', 'joined', 'competitionId', 'countedBytes as bytes'])
      .where(sql<boolean>`counted_bytes is not null and counted_at is null`)
      .$narrowType<{ bytes: number }>();
  }

  /** The next few to go, of those that were counted before `time`. A ladder race stays until it is rated. */
  oldestFinished(time: number): Promise<SizedRace[]> {
    return this.#db
      .selectFrom('races')
      .select(['id', 'countedBytes as bytes'])
      .where('countedAt', '<', time)
      .where(sql<boolean>`not exists (select 1 from ladder_entries where race_id = races.id)`)
      .orderBy('countedAt')
      .orderBy('number')
      .limit(100)
      .$narrowType<{ bytes: number }>()
      .execute();
  }

  /** Nobody asked for them to be erased, so this owes SQLite's file no rewrite. The next races reuse the space. */
  async delete(races: readonly SizedRace[]): Promise<void> {
    const transact: Transact = (work) => this.#db.transaction().execute(work);
    for (const slice of slices(races)) {
      const large = slice.find(({ bytes }) => bytes > SLICE_BYTES);
      const ids = slice.map(({ id }) => id);
      await (large ? deleteRaceInSlices(this.#db, large.id, transact) : transact((db) => deleteRaces(db, ids)));
      await letMovesIn();
    }
  }

  /** Ends a race before its time, unless it has changed since it was measured. `reason` goes to its runs. */
  finishEarly({ id, status, joined }: MeasuredRace, reason: string): Promise<boolean> {
    return this.#db.transaction().execute(async (db) => {
      const finished = await db
        .updateTable('races')
        .set({ status: 'finished', closure: status === 'waiting' ? 'abandoned' : null })
        .where((race) => race.and({ id, status, joined }))
        .returning('id')
        .executeTakeFirst();
      if (finished) await stopRuns(db, id, 'out_of_time', { reason });
      return finished !== undefined;
    });
  }
}
