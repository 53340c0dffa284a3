import { statSync } from 'node:fs';
import { CamelCasePlugin, Kysely, SqliteDialect, SqliteDriver } from 'kysely';
import type { Database } from './database.ts';
import { DatabaseFailure, type FailureListener, ignoringDatabaseFailure } from './failure.ts';
import { migrate } from './migrations/index.ts';
import type { Tables } from './schema.ts';
import { prepareCommit } from './sqlite-commit.ts';
import { SqliteConnection } from './sqlite-connection.ts';
import { databaseToServe } from './sqlite-folder.ts';
import { SqliteScrubber } from './sqlite-scrubber.ts';

const CACHE_KIB = 16_000;
/** Checking a larger file would hold up a restart. Damage in it is found by the first query that meets it. */
const MAX_CHECKED_BYTES = 128 * 1024 * 1024;

/** With no folder, the database lives in memory. */
export async function openSqlite(
  folder: string | undefined,
  powerSafe: boolean,
  onFailure: FailureListener = () => {},
): Promise<Database> {
  const path = folder === undefined ? undefined : databaseToServe(folder);
  const sqlite = new SqliteConnection(path ?? ':memory:', onFailure);
  // Kysely is given this driver, so that its queries and `writeRuns` take the same lock.
  const driver = new SqliteDriver({ database: sqlite });
  const dialect = Object.assign(new SqliteDialect({ database: sqlite }), { createDriver: () => driver });
  const db = new Kysely<Tables>({ dialect, plugins: [new CamelCasePlugin()] });
  const usualSync = `pragma synchronous = ${powerSafe ? 'full' : 'normal'}`;
  try {
    sqlite.exec(`
      pragma journal_mode = wal;
      ${usualSync};
      pragma secure_delete = on;
      pragma cache_size = -${CACHE_KIB}`);
    // Kysely gives SQLite's migrations no transaction, and a kill must not leave half of one.
    // Foreign keys are off meanwhile, so that a table that others refer to can be made anew.
    sqlite.exec('pragma foreign_keys = off; begin immediate');
    await migrate(db);
    sqlite.exec('commit; pragma foreign_keys = on');
    // Another program may have left statistics, which nothing keeps up to date. Without any, an index is always used.
    sqlite.exec('drop table if exists sqlite_stat1; drop table if exists sqlite_stat4; pragma writable_schema = reset');
  } catch (error) {
    sqlite.close();
    throw error;
  }
  if (path && statSync(path).size <= MAX_CHECKED_BYTES) checkPages(sqlite, onFailure);
  const scrubber = new SqliteScrubber(sqlite, db);
  await scrubber.scrubNow();
  const commit = prepareCommit(sqlite);
  return {
    db,
    async writeRuns(writes) {
      // The lock keeps a commit out of the middle of a transaction. `db.connection()` would take it too, but slowly.
      await driver.acquireConnection();
      try {
        return commit(writes);
      } finally {
        await driver.releaseConnection();
      }
    },
    durably: (work) =>
      db.connection().execute(async (connection) => {
        sqlite.exec('pragma synchronous = full');
        try {
          return await connection.transaction().execute(work);
        } finally {
          sqlite.exec(usualSync);
        }
      }),
    erase: (work) => scrubber.erase(work),
    scrub: (isIdle) => scrubber.scrub(isIdle),
    async close() {
      await scrubber.scrubNow(Infinity);
      // The driver leaves the write-ahead log behind, so all that it holds goes into the database's own file first.
      await db
        .connection()
        .execute(async () => ignoringDatabaseFailure(() => sqlite.exec('pragma wal_checkpoint(truncate)')));
      await db.destroy();
    },
  };
}

function checkPages(sqlite: SqliteConnection, onFailure: FailureListener): void {
  ignoringDatabaseFailure(() => {
    const [row] = sqlite.prepare('pragma quick_check(1)').all([]) as { quick_check: string }[];
    if (row && row.quick_check !== 'ok') onFailure(new DatabaseFailure('damaged', row.quick_check));
  });
}
