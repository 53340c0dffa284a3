import pg from 'pg';
import { describe, expect, onTestFinished, test } from 'vitest';
import { openPostgres } from '../../../server/store/postgres.ts';
import { deleteRaceRows } from '../../../server/store/race-deletion.ts';
import { AWAITED_BRIEFLY } from '../../../server/store/races.ts';
import { Store } from '../../../server/store/store.ts';
import { hasPostgres, postgresForSuite } from '../../support/postgres.ts';
import { statementCounter } from '../../support/statements.ts';
import { append, entry, MAZE, RACE, stepsOf } from './rows.ts';

async function open(databaseUrl) {
  const store = await Store.open({ databaseUrl });
  onTestFinished(() => store.close());
  return {
    store,
    openRace: (id, players, seats = []) =>
      store.races.open({ ...MAZE, id }, { ...RACE, id, mazeId: id, players, seats }),
    take: (raceId, name, tokenHash = name) => store.seats.take({ raceId, name, tokenHash, holder: name, now: 2000 }),
    claim: (raceId, tokenHash, holder = 'next') => store.runs.claim({ raceId, tokenHash, holder, awaitedUntil: 0 }),
  };
}

const outcomeOf = (taken) => (taken.run ? `seat ${taken.run.seat}${taken.startedRace ? ', started' : ''}` : taken);

function seatSuite(newDatabase) {
  test('a batch is answered as if its joins had come one by one, and a refused one uses nothing up', async () => {
    const { store, openRace, take } = await open(await newDatabase());
    await openRace('one', 4, [{ name: 'dfs', bot: 'dfs', tokenHash: null, awaitedUntil: 0 }]);
    await openRace('other', 3);
    await Promise.all([take('one', 'Gone'), take('one', 'Ada')]);
    await store.seats.free('one', 'name', 'Gone');
    const joins = [
      [take('one', 'dfs'), 'name_taken'],
      [take('one', 'Ada', 'second Ada'), 'name_taken'],
      [take('one', 'Bo', 'Ada'), 'has_seat'],
      [take('one', 'Bo'), 'seat 1'],
      [take('other', 'Bo'), 'seat 0'],
      [take('one', 'Bo', 'Cy'), 'name_taken'],
      [take('one', 'Bo'), 'has_seat'],
      [take('nowhere', 'Cy'), 'closed'],
      [take('one', 'Cy'), 'seat 3'],
      [take('one', 'Di'), 'seat 4, started'],
      [take('one', 'Ed'), 'closed'],
      [take('one', 'Ada'), 'has_seat'],
    ];
    for (const [taken, outcome] of joins) expect(outcomeOf(await taken)).toBe(outcome);
    expect(await store.races.find('one')).toMatchObject({ status: 'running', joined: 4, deadline: 62_000 });
    expect(await store.races.find('other')).toMatchObject({ status: 'waiting', joined: 1 });
  });

  test('a crowd in many races sits down and comes back in a few statements, each to its own log', async () => {
    const countStatements = statementCounter();
    const { store, openRace, take, claim } = await open(await newDatabase());
    const seats = [...'abcde'].flatMap((race) => [...'NESW'].map((name) => [race, name]));
    for (const race of 'abcde') await openRace(race, 4);
    expect(await countStatements(() => Promise.all(seats.map((seat) => take(...seat))))).toBe(8);
    const logOf = ({ name, id }) => `${name.repeat(64 + id)}${'N'.repeat(64)}`;
    for (const piece of [(log) => log.slice(0, -64), (log) => log.slice(-64)]) {
      const runs = await Promise.all(seats.map((seat) => claim(...seat)));
      await Promise.all(runs.map((run) => append(store.logAt(run), entry(piece(logOf(run))))));
    }
    async function rejoin([raceId, name]) {
      const run = await claim(raceId, name, raceId + name);
      expect(run).toMatchObject({ raceId, name, holder: raceId + name });
      expect(await stepsOf(store, run)).toBe(logOf(run));
    }
    expect(await countStatements(() => Promise.all(seats.map(rejoin)))).toBe(2);

    const [older, wrong, newer] = await Promise.all([
      claim('a', 'N', 'older'),
      claim('a', 'X'),
      claim('a', 'N', 'newer'),
    ]);
    expect(wrong).toBeUndefined();
    expect(await Promise.all([older, newer].map((run) => append(store.logAt(run), entry('S'))))).toEqual([false, true]);
  });
}

describe('on SQLite', () => seatSuite(() => undefined));

describe.skipIf(!hasPostgres)('on PostgreSQL', () => {
  const postgres = postgresForSuite();
  seatSuite(postgres.newDatabase);

  /** Locks a run. Its result waits until so many statements are blocked, and fails if they hold any other run. */
  async function blockRun(databaseUrl, name) {
    const blocker = new pg.Client(databaseUrl);
    await blocker.connect();
    onTestFinished(() => blocker.end());
    await blocker.query(`begin; select from runs where name = '${name}' for update`);
    const blocked = "select from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'";
    return async (statements) => {
      await expect.poll(async () => (await postgres.query(databaseUrl, blocked)).rowCount).toBe(statements);
      await blocker.query('select from runs for update nowait; commit');
    };
  }

  test('batches of two servers that meet in the same races fill each once, and start it once', async () => {
    const databaseUrl = await postgres.newDatabase();
    const [one, other] = [await open(databaseUrl), await open(databaseUrl)];
    const races = [...'abcdef'];
    for (const race of races) await one.openRace(race, 3);
    const join = ({ take }, ids, names) => ids.flatMap((id) => names.map((name) => take(id, name, names + name)));
    const taken = await Promise.all([
      ...join(one, races, ['Ada', 'Bo']),
      ...join(other, races.toReversed(), ['Bo', 'Cy', 'Di']),
    ]);
    for (const race of races) {
      const seated = taken.filter(({ run }) => run?.raceId === race);
      expect(seated.map(outcomeOf).toSorted()).toEqual(['seat 0', 'seat 1', 'seat 2, started']);
      expect(new Set(seated.map(({ run }) => run.name)).size).toBe(3);
    }
  });

  test('a join that the database refuses harms no other in its batch', async () => {
    const databaseUrl = await postgres.newDatabase();
    const { openRace, take } = await open(databaseUrl);
    await openRace('race', 3);
    await postgres.query(databaseUrl, "alter table runs add check (name <> 'Bad')");
    const joins = ['Ada', 'Bad', 'Bo', 'Cy'].map((name) => take('race', name).then(outcomeOf, () => 'failed'));
    expect(await Promise.all(joins)).toEqual(['seat 0', 'failed', 'seat 1', 'seat 2, started']);
  });

  test("a round's start and a batch of its entrants lock their runs in one order, and so cannot deadlock", async () => {
    const databaseUrl = await postgres.newDatabase();
    const { store, openRace, claim } = await open(databaseUrl);
    const names = [...'cba'];
    await openRace(
      'race',
      3,
      names.map((name) => ({ name, bot: null, tokenHash: name, awaitedUntil: AWAITED_BRIEFLY })),
    );
    // Its new version lies behind the other rows, where a plain scan comes last.
    await claim('race', 'c');
    const unblock = await blockRun(databaseUrl, 'c');
    const work = Promise.all([
      store.races.start('race', 2000),
      ...names.toReversed().map((name) => claim('race', name)),
    ]);
    await unblock(2);
    expect(await work).toMatchObject([true, { name: 'a' }, { name: 'b' }, { name: 'c' }]);
  });

  test('a deletion of several races locks their runs in that order too', async () => {
    const databaseUrl = await postgres.newDatabase();
    const { openRace, take, claim } = await open(databaseUrl);
    for (const race of 'ab') await openRace(race, 2);
    await take('b', 'first');
    await take('a', 'second');
    await take('a', 'third');
    await take('b', 'fourth');
    await claim('b', 'first');
    const database = await openPostgres(databaseUrl);
    onTestFinished(() => database.close());
    const unblock = await blockRun(databaseUrl, 'first');
    const deletion = database.erase((db) => deleteRaceRows(db, ['a', 'b']));
    await unblock(1);
    expect(await deletion).toHaveLength(2);
  });
});
