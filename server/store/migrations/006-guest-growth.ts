import { type Kysely, sql } from 'kysely';
import { defaultTo } from './002-competitions/columns.ts';

/** Keeps the size of each unfinished race of a guest, so that it is measured again only when it has changed. */
export async function up(db: Kysely<unknown>): Promise<void> {
  await db.schema.alterTable('races').addColumn('measured', 'smallint', defaultTo(0)).execute();
  const statements = [
    // No unfinished race has a size yet. The first check measures them all.
    sql`update guest_usage set unfinished_bytes = 0`,
    sql`drop index races_uncounted`,
    sql`
      create index races_to_measure on races (number)
      where guest = 1 and counted_at is null and (measured = 0 or status = 'finished')`,
    sql`create index races_by_size on races (counted_bytes) where counted_bytes is not null and counted_at is null`,
  ];
  for (const statement of statements) await statement.execute(db);
}
