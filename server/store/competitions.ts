import { sql } from 'kysely';
import { batches } from './batches.ts';
import type { CompetitionKind } from './competition-tables.ts';
import { inIndexOrder } from './index-order.ts';
import { inLockOrder } from './locks.ts';
import type { CompetitionRow, Db, ResultRow } from './schema.ts';

export type CompetitionChange = Partial<Pick<CompetitionRow, 'private' | 'expiresAt' | 'hostKeyHash'>>;

const NEXT_REVISION = sql<number>`revision + 1`;

/** What is the same for every kind of competition. */
export class CompetitionStore {
  readonly #db: Db;

  constructor(db: Db) {
    this.#db = db;
  }

  find(id: string): Promise<CompetitionRow | undefined> {
    return this.#db.selectFrom('competitions').selectAll().where('id', '=', id).executeTakeFirst();
  }

  /** Its races take the new host's key, and every server checks again who is watching them. */
  change(id: string, change: CompetitionChange): Promise<void> {
    return this.#db.transaction().execute(async (db) => {
      const competition = await db
        .updateTable('competitions')
        .set({ ...change, revision: NEXT_REVISION })
        .where('id', '=', id)
        .returningAll()
        .executeTakeFirst();
      const { hostKeyHash } = change;
      // First, since it locks the races in order.
      await requestKeyChecks(db, competition);
      if (hostKeyHash) await db.updateTable('races').set({ hostKeyHash }).where('competitionId', '=', id).execute();
    });
  }

  async expired(kind: CompetitionKind, now: number): Promise<string[]> {
    const due = this.#db.selectFrom('competitions').select(['id', 'kind']).where('expiresAt', '<=', now);
    // Not in the query, where a kind that the statistics think rare would make PostgreSQL give up the index.
    return (await inIndexOrder(due, 'expiresAt').execute()).filter((row) => row.kind === kind).map(({ id }) => id);
  }

  /** By entrant's id. */
  async marksIn(raceId: string): Promise<Map<number, number>> {
    const rows = await this.#db
      .selectFrom('results')
      .select(['entrantId', 'marks'])
      .where('raceId', '=', raceId)
      .execute();
    return new Map(rows.map(({ entrantId, marks }) => [entrantId, marks]));
  }
}

/**
 * Locks a competition for the rest of the transaction. Take this lock before one on a race or a run.
 * An update is the row lock that both databases have. This one raises the revision, which outdates cached views.
 */
export function lockCompetition(db: Db, id: string): Promise<CompetitionRow | undefined> {
  return db
    .updateTable('competitions')
    .set({ revision: NEXT_REVISION })
    .where('id', '=', id)
    .returningAll()
    .executeTakeFirst();
}

/** Has every server check the keys of those who play or watch the competition's races. */
export async function requestKeyChecks(db: Db, competition: CompetitionRow | undefined): Promise<void> {
  if (!competition) return;
  const { id, kind } = competition;
  const races = db
    .selectFrom('races')
    .select('id')
    .where('competitionId', '=', id)
    // A ladder's finished races are public, and there is no end to them.
    .$if(kind === 'ladder', (query) => query.where('status', '=', 'running'));
  await db
    .updateTable('races')
    .set({ removals: sql`removals + 1` })
    .where('id', 'in', inLockOrder(db, races))
    .execute();
}

/** Call it under the competition's lock, so that none of the entrants is erased meanwhile. */
export async function insertResults(db: Db, results: readonly ResultRow[]): Promise<void> {
  for (const batch of batches(results)) await db.insertInto('results').values(batch).execute();
}
