// What a server spends on races that nobody plays or watches.
// Usage: [BUILD=FOLDER] [ROUNDS=4] node test/bench/idle.mjs [WORD…]. With BUILD, that build is measured beside this one.
// Linux only; needs PostgreSQL's server programs.
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { plainWebSocket } from './support/clients.mjs';
import { many, ok } from './support/players.mjs';
import { startPostgres } from './support/postgres.mjs';
import { BUILD, serveBuild, THIS_BUILD } from './support/processes.mjs';
import { against, chooseCases, percentile, printTable } from './support/report.mjs';

const ROUNDS = Number(process.env.ROUNDS ?? 4);
const ROUND_MS = 2000;
/** For what follows a request, such as working out the house bots' runs. PostgreSQL counts rows up to 10 s late. */
const SETTLE_MS = 16_000;
const MAX_PERCENT = 5;

const QUICK_RACE = {
  maze: { generate: { kind: 'thin', width: 14, height: 12 } },
  bots: ['flood-fill', 'goal-dfs', 'tremaux'],
  botPace: 400,
};
const SLOW_RACE = {
  maze: { generate: { width: 301, height: 301, seed: 'idle' } },
  bots: ['dfs', 'goal-dfs', 'tremaux'],
  players: 0,
  pace: 3000,
};

/** Each starts its servers with `serve`, and gives the one that is measured. */
const CASES = {
  '1,000 abandoned quick races, on SQLite': {
    async prepare(serve) {
      return abandon(await serve(), 1000, QUICK_RACE);
    },
  },
  'a second server, while slow house bots race': {
    onPostgres: true,
    async prepare(serve) {
      const [first, second] = await many(2, () => serve());
      await first.api.openRace(SLOW_RACE);
      return second;
    },
  },
  'sweeps over 2,000 running races, with stale statistics': {
    onPostgres: true,
    async prepare(serve, query) {
      const server = await serve();
      await query('analyze');
      return abandon(server, 2000, { maze: { text: 'E   X\n' } });
    },
  },
};

/** Opens races, each with a player who joins and then goes. */
async function abandon(server, count, plan) {
  await many(count, async () => {
    const { id: race } = await server.api.openRace(plan);
    const player = await plainWebSocket(server.url);
    ok(await player.ask('join', { race, name: 'gone' }));
    player.close();
  });
  return server;
}

async function openDatabase() {
  const database = startPostgres();
  process.once('exit', database.stop);
  const client = new pg.Client(database.url);
  await client.connect();
  await client.query('alter system set autovacuum = off');
  await client.query('select pg_reload_conf()');
  const rowsRead = `
    select sum(seq_tup_read) + (select sum(idx_tup_read) from pg_stat_user_indexes) as rows from pg_stat_user_tables`;
  return {
    url: database.url,
    query: (text) => client.query(text),
    usage: async () => ({ ...database.usage(), rows: Number((await client.query(rowsRead)).rows[0].rows) }),
    async close() {
      await client.end();
      process.off('exit', database.stop);
      database.stop();
    },
  };
}

/** By the second. */
async function measureRound(server, database) {
  const read = async () => ({ at: performance.now(), own: await server.usage(), database: await database?.usage() });
  const before = await read();
  await sleep(ROUND_MS);
  const after = await read();
  const rate = (part, name) => (1000 * (after[part]?.[name] - before[part]?.[name])) / (after.at - before.at);
  return {
    server: rate('own', 'micros') / 1e4,
    database: rate('database', 'micros') / 1e4,
    rows: rate('database', 'rows'),
  };
}

async function measure(build, { onPostgres, prepare }) {
  const database = onPostgres ? await openDatabase() : undefined;
  const servers = [];
  async function serve() {
    const server = await serveBuild(build, ...(database ? ['--database-url', database.url] : []));
    servers.push(server);
    return server;
  }
  const server = await prepare(serve, database?.query);
  await sleep(SETTLE_MS);
  const rounds = [];
  while (rounds.length < ROUNDS) rounds.push(await measureRound(server, database));
  await Promise.all(servers.map(({ stop }) => stop()));
  await database?.close();

  const figures = (name) => rounds.map((round) => round[name]);
  const range = (name, digits) => [0, 100].map((end) => percentile(figures(name), end).toFixed(digits)).join('–');
  const mean = figures('server').reduce((sum, percent) => sum + percent) / ROUNDS;
  return {
    "Server's % of a core": range('server', 1),
    Mean: build === THIS_BUILD ? against(mean, MAX_PERCENT, '%', 1) : `${mean.toFixed(1)}%`,
    "Database's %": database ? range('database', 1) : '',
    'Rows read a second': database ? range('rows', 0) : '',
  };
}

const builds = process.env.BUILD ? { this: THIS_BUILD, other: BUILD } : { this: THIS_BUILD };
const rows = [];
for (const [name, load] of chooseCases(CASES, 10)) {
  for (const [label, build] of Object.entries(builds))
    rows.push({ Case: name, Build: label, ...(await measure(build, load)) });
}
printTable(rows);
