import pg from 'pg';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { SqliteConnection } from '../../server/store/sqlite-connection.ts';
import { Store } from '../../server/store/store.ts';
import { RUNNER_KEY, runnerOn } from '../support/assignments.ts';
import { ok } from '../support/clients.ts';
import { TestClock } from '../support/clock.ts';
import { SAMPLE } from '../support/mazes.ts';
import { hasPostgres, postgresForSuite } from '../support/postgres.ts';
import { scratchFolder } from '../support/scratch.ts';
import { serveHere } from '../support/server.ts';
import { rowsIn } from '../support/stored-rows.ts';

const FEW = 3;
const MANY = 2000;
const LATER = 9_000_000_000_000;
/** The longest period of any sweep. */
const ALL_SWEEPS_MS = 10_000;

const SHARED_ROWS = [
  "insert into mazes (id, kind, width, height, shortest, optimum) values ('maze', 'blocks', 3, 3, 4, 4)",
  "insert into competitions (id, kind, name, created_at) values ('course', 'assignment', 'Course', 0)",
  `insert into assignments (id, due, seconds) values ('course', ${LATER}, 1)`,
];

/**
 * One of everything for each number from `first` to `last`. If `isDue`, all of it is due or under way. Otherwise no sweep
 * has anything to do with it: it is over, or its time is far off.
 */
function rows(first: number, last: number, isDue: boolean) {
  const time = isDue ? 1 : LATER;
  const insert = (table: string, columns: Record<string, unknown>) => `
    insert into ${table} (${Object.keys(columns)})
    with recursive numbers (n) as (select ${first} union all select n + 1 from numbers where n < ${last})
    select ${Object.values(columns)} from numbers`;
  const race = (kind: string, status: string, columns: object) =>
    insert('races', {
      ...{ id: `'${kind}' || n`, status: `'${status}'`, maze_id: "'maze'", players: 1, joined: 1, bots: 0 },
      ...{ move_limit: 9, seconds: 9, pace: 0, bot_pace: 0, sealed: 0, created_at: time },
      ...columns,
    });
  const run = (kind: string, seat: number, columns: object) =>
    insert('runs', { race_id: `'${kind}' || n`, seat, name: `'p${seat}'`, awaited_until: LATER, ...columns });
  const over = { status: "'resigned'", end_reviewed: isDue ? 0 : 1 };
  const past = { deadline: 1, review_at: isDue ? 0 : 'null' };
  const ofGuest = { guest: 1, measured: isDue ? 0 : 1, counted_bytes: 9 };
  const [bot, student] = ['2 * n', '2 * n + 1'];
  return [
    race('waiting', 'waiting', { starts_at: time, ...ofGuest }),
    race('quick', 'running', { bots: 1, bot_pace: 9, deadline: time, review_at: time, ...ofGuest }),
    insert('bot_plans', { id: "'plan' || n", status: "'resigned'", moves: 9, east: 0, south: 0, packed: "''" }),
    run('quick', 0, { bot: "'dfs'", plan_id: "'plan' || n", plan_pace: 9, plan_ends_at: time }),
    run('quick', 1, {}),

    insert('competitions', { id: "'cup' || n", kind: "'tournament'", name: "'Cup'", created_at: 0, expires_at: time }),
    insert('tournaments', {
      id: "'cup' || n",
      status: isDue ? "'running'" : "'finished'",
      seconds: 9,
      break_seconds: 9,
      pace: 0,
    }),
    race('round', 'finished', { competition_id: "'cup' || n", ...past }),
    run('round', 0, over),
    insert('rounds', {
      tournament_id: "'cup' || n",
      number: 1,
      maze_id: "'maze'",
      race_id: "'round' || n",
      marked: isDue ? 0 : 1,
    }),

    insert('entrants', {
      id: bot,
      competition_id: "'ladder-classic'",
      name: "'bot' || n",
      created_at: 0,
      present_until: isDue ? LATER : 1,
    }),
    race('ladder', 'finished', { competition_id: "'ladder-classic'", ...past }),
    run('ladder', 0, { entrant_id: bot, ...over }),
    insert('ladder_entries', {
      entrant_id: bot,
      mu: 1,
      sigma: 1,
      session: "'one'",
      race_id: isDue ? "'ladder' || n" : 'null',
    }),

    insert('entrants', { id: student, competition_id: "'course'", name: "'student' || n", created_at: 0 }),
    insert('students', { entrant_id: student, name: "'Ada'" }),
    insert('submissions', { id: 'n', entrant_id: student, number: 1, handed_in_at: 0, due: 0, files: "'{}'" }),
    ...[0, 1].map((hidden) =>
      insert('jobs', {
        ...{ assignment_id: "'course'", entrant_id: student, submission_id: 'n', marking: 1, queued_at: 'n', hidden },
        ...(hidden ? { opens_at: time } : { status: isDue ? "'running'" : "'done'", lease_until: 1 }),
      }),
    ),
  ];
}

/** Puts the few rows that were due to rest. */
const NO_LONGER_DUE = [
  `update races set created_at = ${LATER}, starts_at = ${LATER}, deadline = ${LATER}, review_at = ${LATER}`,
  'update races set measured = 1',
  `update runs set end_reviewed = 1 where status <> 'racing'`,
  `update runs set plan_ends_at = ${LATER} where plan_id is not null`,
  "update jobs set status = 'done'",
  'update competitions set expires_at = null',
  "update tournaments set status = 'paused'",
  'update rounds set marked = 1',
  'update ladder_entries set race_id = null',
  'update entrants set present_until = 0',
];

/** Statistics that were right once, before the server became busy. */
const STATISTICS = {
  'an empty database': ['analyze'],
  'a time when everything was due': [...rows(1, FEW, true), 'analyze', ...NO_LONGER_DUE],
  'a quiet time': [...rows(1, 300, false), 'analyze'],
};

async function fill(place, statistics: string[]) {
  await (await Store.open(place)).close();
  const noAutomaticAnalysis = `
    do $$ declare name text; begin for name in select tablename from pg_tables where schemaname = 'public' loop
      execute format('alter table %I set (autovacuum_enabled = off)', name); end loop; end $$`;
  const statements = [...SHARED_ROWS, ...statistics, ...rows(1001, 1000 + MANY, false)];
  if (place.databaseUrl) await rowsIn(place, [noAutomaticAnalysis, ...statements].join(';'));
  else for (const statement of statements) await rowsIn(place, statement);
}

/** Runs every sweep, and an idle runner's look for a job. `startRecording` is called once the server is up. */
async function sweep<Recording>(place, startRecording: () => Recording) {
  const clock = new TestClock();
  const server = await serveHere({ ...place, clock, runnerKey: RUNNER_KEY });
  const { player } = await server.solo(SAMPLE);
  await clock.skip(1000);
  const recording = startRecording();
  // So that the statements which follow from a find are among them.
  await rowsIn(place, "update runs set plan_ends_at = 1 where race_id = 'quick1001' and seat = 0");
  await rowsIn(place, "update races set review_at = 1 where id = 'quick1002'");
  await rowsIn(place, "update races set measured = 0 where id = 'quick1003'");
  ok(await player.ask('note', { text: 'Lost.' }));
  await clock.skip(ALL_SWEEPS_MS);
  const measured = "select id from races where counted_bytes > 9 and id in ('quick1003', 'quick1004')";
  await expect.poll(() => rowsIn(place, measured)).toEqual([{ id: 'quick1003' }]);
  expect(await runnerOn(server).claim()).toBeNull();
  const reviewed = "select id from runs where race_id = 'quick1001' and end_reviewed = 1";
  await expect.poll(() => rowsIn(place, reviewed)).toHaveLength(1);
  return { server, recording };
}

/** An outage is given back to all races, and a machine that stalls during the test would add those statements. */
const OF_OUTAGE = /set "(\w+)" = "\1" \+|"released_at" is null/;
const isOfSweep = (text: string) => /^\s*(select|update|delete|with)/.test(text) && !OF_OUTAGE.test(text);

/** On SQLite: tables of a few rows, subqueries, partial indexes, and searches for one key or a range of times. */
const NARROW_STEPS = [
  /^SCAN (arena|guest_usage|idle_runners|maze_holds|going|under_way|used|CONSTANT ROW)\b/,
  /^SCAN \w+ USING (COVERING )?INDEX (runs_to_review|races_to_review|races_deleting)$/,
  /^SEARCH .*\((rowid|id|race_id|entrant_id|tournament_id|plan_id|maze_id)=\?/,
  /^SEARCH .* (races_to_\w+|runs_to_\w+|races_counted|competitions_by_expiry|entrants_on_ladder) /,
  /^SEARCH .* (tournaments_by_status|ladder_entries_by_race|jobs_in_turn) /,
];

test('on SQLite, each sweep finds its rows by an index of what is due, whatever statistics were left', async () => {
  const place = { dataFolder: scratchFolder() };
  await fill(place, STATISTICS['a time when everything was due']);
  const { mock } = (await sweep(place, () => vi.spyOn(SqliteConnection.prototype, 'prepare'))).recording;
  const statements = [...new Set(mock.calls.map(([text]) => text).filter(isOfSweep))];
  expect(statements.length).toBeGreaterThan(15);
  const [connection] = mock.contexts;
  const steps = statements.flatMap((text) =>
    connection
      .prepare(`explain query plan ${text}`)
      .all([])
      .map(({ detail }) => ({ text, detail })),
  );
  const isWide = ({ detail }) => /^(SCAN|SEARCH) /.test(detail) && !NARROW_STEPS.some((step) => step.test(detail));
  expect(steps.filter(isWide)).toEqual([]);
});

describe.skipIf(!hasPostgres)('on PostgreSQL, each sweep reads a few rows out of thousands', () => {
  const postgres = postgresForSuite();

  function stepsOf(node) {
    const rows = (node['Actual Rows'] + (node['Rows Removed by Filter'] ?? 0)) * node['Actual Loops'];
    const step = `${node['Node Type']} ${node['Index Name'] ?? node['Relation Name'] ?? ''}`;
    return [{ step, rows }, ...(node.Plans ?? []).flatMap(stepsOf)];
  }

  test.for(Object.keys(STATISTICS))('with the statistics of %s', async (name) => {
    const place = { databaseUrl: await postgres.newDatabase() };
    await fill(place, STATISTICS[name]);
    const { server, recording } = await sweep(place, () => vi.spyOn(pg.Client.prototype, 'query'));
    const statements = new Map(recording.mock.calls.filter(([text, values]) => values && isOfSweep(String(text))));
    await server.close();
    expect(statements.size).toBeGreaterThan(15);
    const client = new pg.Client(place.databaseUrl);
    await client.connect();
    onTestFinished(() => client.end());
    const steps = [];
    for (const [text, values] of statements) {
      const { rows } = await client.query(`explain (analyze, format json) ${text}`, values);
      steps.push(...stepsOf(rows[0]['QUERY PLAN'][0].Plan).map((step) => ({ text, ...step })));
    }
    expect(steps.filter(({ rows }) => rows > 20)).toEqual([]);
  });
});
