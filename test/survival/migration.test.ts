import { statSync } from 'node:fs';
import { DatabaseSync } from '@photostructure/sqlite';
import pg from 'pg';
import { describe, expect, test } from 'vitest';
import { databasePath } from '../../server/store/sqlite-folder.ts';
import { expectToPlayOn, postgresOfVersion1, sqliteOfVersion1, UNDER_WAY } from '../promises/version-1-database.ts';
import { startCli } from '../support/cli.ts';
import { PATIENCE_MS } from '../support/patience.ts';
import { hasPostgres, postgresForSuite } from '../support/postgres.ts';

const OLD_RACES = 40_000;
const MIB = 1024 * 1024;

/** A long ladder history: more than SQLite's cache holds, so that half a migration reaches the disk. */
const HISTORY = `
  create temporary table numbers as
    with recursive series (n) as (select 100 union all select n + 1 from series where n < ${99 + OLD_RACES})
    select n from series;
  insert into ladder_bots (name, key_hash, mu, sigma, races) values ('veteran', 'hash', 25, 1, ${OLD_RACES});
  insert into races
    select n, 'old' || n, name, status, maze_id, null, 1, 1, 0, 1000, 120, 0, 0, 1, null, 1, n, n, n
    from numbers, races where number = 1;
  insert into runs (id, race_id, seat, name, awaited_until, status, reason)
    select n, 'old' || n, 0, 'veteran', 0, 'resigned', '${'Lost. '.repeat(80)}' from numbers;
  insert into ladder_results select 'veteran', n - 99, 'old' || n, n, null, 1, 'resigned', 0, null, 0, 22 from numbers`;

async function killWhen(args: string[], isMigrating: () => unknown) {
  const { child, done } = startCli(['serve', '--port', '0', ...args]);
  await expect.poll(isMigrating, { interval: 2, timeout: 2 * PATIENCE_MS }).toBeTruthy();
  child.kill('SIGKILL');
  await done;
}

/** Opens the file as it was left, which also empties its log. */
function ask(path: string, sql: string) {
  const sqlite = new DatabaseSync(path);
  const rows = sqlite.prepare(sql).all();
  sqlite.exec('pragma wal_checkpoint(truncate)');
  sqlite.close();
  return rows;
}

test('kills in the middle of a migration on SQLite lose nothing', { timeout: 6 * PATIENCE_MS }, async () => {
  const place = sqliteOfVersion1(UNDER_WAY + HISTORY);
  const path = databasePath(place.dataFolder);
  for (const loggedBytes of [MIB, 24 * MIB]) {
    const hasLogged = () => (statSync(`${path}-wal`, { throwIfNoEntry: false })?.size ?? 0) > loggedBytes;
    await killWhen(['--data', place.dataFolder], hasLogged);
    expect(ask(path, 'select name from kysely_migration')).toEqual([{ name: '001-first-tables' }]);
  }
  const server = await expectToPlayOn(place);
  await server.close();
  // `cross` fixes the order. The other way round, SQLite reads all of the ratings for each run.
  const rated = 'ladder_ratings cross join runs using (race_id, entrant_id)';
  expect(ask(path, `select count(*) as runs from ${rated} where name = 'veteran'`)).toEqual([{ runs: OLD_RACES }]);
  expect(ask(path, 'pragma foreign_key_check')).toEqual([]);
});

describe.skipIf(!hasPostgres)('on PostgreSQL', () => {
  const postgres = postgresForSuite();

  test("a kill just before a migration's last step loses nothing", async () => {
    const place = await postgresOfVersion1(postgres, UNDER_WAY);
    const rows = async (sql: string) => (await postgres.query(place.databaseUrl, sql)).rows;
    // A reader holds up the dropping of the old ladder's table, which comes after all else has been moved.
    const reader = new pg.Client(place.databaseUrl);
    await reader.connect();
    await reader.query('begin; select * from ladder_bots');
    const blocked = "select 1 from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'";
    await killWhen(['--database-url', place.databaseUrl], async () => (await rows(blocked)).length);
    await reader.end();
    expect(await rows('select name from kysely_migration')).toEqual([{ name: '001-first-tables' }]);
    await expectToPlayOn(place);
  });
});
