import { sql } from 'kysely';
import { batches } from './batches.ts';
import type { RunWrite } from './database.ts';
import { inIndexOrder } from './index-order.ts';
import { inLockOrder, unlessLocked } from './locks.ts';
import { RACE_BYTES } from './race-bytes.ts';
import type { Db, GuestUsageRow, RaceRow } from './schema.ts';
import { firstUpTo } from './slices.ts';

/** Spelled as in the partial index. */
const IS_DUE = sql<boolean>`guest = 1 and counted_at is null and (measured = 0 or status = 'finished')`;
const RACES_PER_PAGE = 200;
const RUNS_PER_PAGE = 2000;

type CountedRace = Pick<RaceRow, 'countedAt' | 'countedBytes'>;

/** Keeps a running total of what guests' races take. A race is measured when it is new, has grown, or has finished. */
export class GuestUsageStore {
  readonly #db: Db;
  /** Kept in memory, so that a move writes nothing more. What a stop forgets is measured with the race's next change. */
  readonly #grownRuns = new Set<number>();

  constructor(db: Db) {
    this.#db = db;
  }

  read(): Promise<GuestUsageRow> {
    return this.#db.selectFrom('guestUsage').selectAll().executeTakeFirstOrThrow();
  }

  /** True for one server, unless another has begun a check within `ms` of `now`. */
  async claimCheck(now: number, ms: number): Promise<boolean> {
    const due = this.#db.updateTable('guestUsage').where(sql<boolean>`abs(checked_at - ${now}) >= ${ms}`);
    return (await due.set({ checkedAt: now }).returning('checkedAt').executeTakeFirst()) !== undefined;
  }

  /** Call it once the writes are stored. Most moves only rewrite their run's head, and take no more room. */
  noteGrowth(writes: readonly RunWrite[]): void {
    for (const { id, chunk, notes, status } of writes)
      if (chunk !== null || notes.length > 0 || status !== 'racing') this.#grownRuns.add(id);
  }

  /** Has the next check measure the races that have grown on this server. */
  async reportGrowth(): Promise<void> {
    for (const runIds of batches([...this.#grownRuns])) {
      // Before the statement, so that growth during it is reported the next time.
      for (const id of runIds) this.#grownRuns.delete(id);
      try {
        await this.#markUnmeasured(runIds);
      } catch (error) {
        for (const id of runIds) this.#grownRuns.add(id);
        throw error;
      }
    }
  }

  /** A race that has finished is due anyway. */
  async #markUnmeasured(runIds: readonly number[]): Promise<void> {
    const db = this.#db;
    const grown = db
      .selectFrom('races')
      .select('id')
      .where('id', 'in', db.selectFrom('runs').select('raceId').where('id', 'in', runIds))
      .where('guest', '=', 1)
      .where('status', '<>', 'finished');
    await db.updateTable('races').set({ measured: 0 }).where('id', 'in', inLockOrder(db, grown)).execute();
  }

  /** The ids of the races that have to be measured, oldest first, a page at a time. */
  async *dueToMeasure(): AsyncGenerator<string[]> {
    const due = this.#db.selectFrom('races').select(['id', 'number', sql<number>`joined + bots`.as('runs')]);
    for (let after = 0; ; ) {
      const next = await inIndexOrder(
        due.where(IS_DUE).where('number', '>', after),
        'number',
        RACES_PER_PAGE,
      ).execute();
      const page = firstUpTo(next, RUNS_PER_PAGE, ({ runs }) => runs);
      const last = page.at(-1);
      if (!last) return;
      yield page.map(({ id }) => id);
      after = last.number;
    }
  }

  /** A race that is locked is left for the next time. */
  async measure(ids: readonly string[], now: number): Promise<void> {
    await this.#db.transaction().execute(async (db) => {
      const races = db.selectFrom('races').select(['id', 'countedAt', 'countedBytes']).where('id', 'in', ids);
      const before = (await unlessLocked(db, races).execute()).filter(({ countedAt }) => countedAt === null);
      if (before.length === 0) return;
      const countedAt = sql<number>`case when status = 'finished' then cast(${now} as bigint) end`;
      const lockedIds = before.map(({ id }) => id);
      const after = await db
        .updateTable('races')
        .set({ measured: 1, countedBytes: RACE_BYTES, countedAt })
        .where('id', 'in', lockedIds)
        .returning(['countedAt', 'countedBytes'])
        .execute();
      await recount(db, before, after);
    });
  }
}

/** Takes the races as they were out of the totals, and puts them in as they are. Call it last in their transaction. */
export async function recount(db: Db, before: readonly CountedRace[], after: readonly CountedRace[]): Promise<void> {
  const [finished, unfinished] = [true, false].map((isFinished) => sum(after, isFinished) - sum(before, isFinished));
  if (finished === 0 && unfinished === 0) return;
  await db
    .updateTable('guestUsage')
    .set({ finishedBytes: sql`finished_bytes + ${finished}`, unfinishedBytes: sql`unfinished_bytes + ${unfinished}` })
    .execute();
}

function sum(races: readonly CountedRace[], isFinished: boolean): number {
  return races
    .filter(({ countedAt }) => (countedAt !== null) === isFinished)
    .reduce((bytes, { countedBytes }) => bytes + (countedBytes ?? 0), 0);
}
