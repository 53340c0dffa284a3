import { describe, expect, onTestFinished, test } from 'vitest';
import { AWAITED_BRIEFLY, AWAITED_TO_END, FIRST_MOVE_MS } from '../../../server/store/races.ts';
import { Store } from '../../../server/store/store.ts';
import { hasPostgres, postgresForSuite } from '../../support/postgres.ts';
import { scratchFolder } from '../../support/scratch.ts';
import { append, entry, MAZE, RACE, stepsOf } from './rows.ts';

const due = (now) => ({ now, abandonedBefore: 0 });

function storeSuite(newPlace) {
  async function open(place, onCommit) {
    const store = await Store.open(place, onCommit);
    onTestFinished(() => store.close());
    return store;
  }

  /** A race that started at time 2000, with its players seated. */
  async function racing(players = 1, onCommit = undefined) {
    const place = await newPlace();
    const store = await open(place, onCommit);
    await store.races.open(MAZE, { ...RACE, players, seats: [] });
    for (let seat = 0; seat < players; seat++)
      await store.seats.take({ raceId: 'race', name: `p${seat}`, tokenHash: `token${seat}`, holder: null, now: 2000 });
    return { place, store, heads: await store.runs.heads('race') };
  }

  test('a log reads back whole from any move, in another store too', async () => {
    const { place, store, heads } = await racing();
    const log = store.logAt(heads[0]);
    const pieces = [...'SEN'.repeat(50), 'W'.repeat(200), '', ...'ES'];
    for (const steps of pieces) expect(await append(log, entry(steps, { east: -149, south: 1 }))).toBe(true);
    const other = await open(place);
    const [head] = await other.runs.heads('race');
    expect(head).toMatchObject({ moves: 352, east: -149, south: 1 });
    for (const skipped of [0, 1, 63, 64, 65, 200, 350, 351, 352]) {
      expect(await stepsOf(other, head, skipped)).toBe(pieces.join('').slice(skipped));
    }
  });

  test('a log of many pages reads back only as far as the head that was asked for', async () => {
    const { store, heads } = await racing();
    const log = store.logAt(heads[0]);
    for (let chunk = 0; chunk < 210; chunk++) await append(log, entry('NS'.repeat(32)));
    await append(log, entry('E'));
    const [head] = await store.runs.heads('race');
    await append(log, entry('W'.repeat(100)));
    expect(await stepsOf(store, head)).toBe(`${'NS'.repeat(32 * 210)}E`);
  });

  test('notes and the ending are stored with the steps, and text stays text', async () => {
    const { store, heads } = await racing();
    const log = store.logAt(heads[0]);
    const notes = [
      { move: 0, text: `'); drop table runs; -- "\\ \u0000 \ud800 🐭` },
      { move: 0, text: 'two' },
      { move: 1, text: 'three' },
    ];
    await append(log, entry('', { notes: notes.slice(0, 2) }));
    await append(
      log,
      entry('S', {
        notes: notes.slice(2),
        path: 'S',
        outcome: { status: 'failed', moves: 1, pathLength: null, reason: "it's a wall" },
      }),
    );
    const [head] = await store.runs.heads('race');
    expect(head).toMatchObject({ status: 'failed', reason: "it's a wall" });
    expect(await store.runs.path(head)).toBe('S');
    expect((await store.runs.notes(head)).map((json) => JSON.parse(json))).toEqual(notes);
    expect(await store.runs.notes(head, 2)).toHaveLength(1);
  });

  test('of two writes that follow one version, one wins, and the loser leaves nothing', async () => {
    const { place, store, heads } = await racing();
    const tries = ['N', 'S'].map((letter) => letter.repeat(100));
    const stores = [store, await open(place)];
    const won = await Promise.all(
      tries.map((steps, each) => append(stores[each].logAt(heads[0]), entry(steps, { notes: [{ move: 0 }] }))),
    );
    expect(won.toSorted()).toEqual([false, true]);
    const [head] = await store.runs.heads('race');
    expect([await stepsOf(store, head), head.noteCount]).toEqual([tries[won.indexOf(true)], 1]);
  });

  test('writes that come together share a commit, and a loser among them harms no other', async () => {
    const commits = [];
    const { store, heads } = await racing(20, (writes) => commits.push(writes));
    await store.runs.claim({ raceId: 'race', tokenHash: 'token3', holder: 'newer', awaitedUntil: AWAITED_TO_END });
    const won = await Promise.all(heads.map((head) => append(store.logAt(head), entry('S'))));
    expect(won).toEqual(heads.map(({ seat }) => seat !== 3));
    expect(commits).toEqual([20]);
  });

  test("of an old and a new holder's writes in one commit, only the new one is said to have won", async () => {
    const { store, heads } = await racing();
    const claimed = await store.runs.claim({
      raceId: 'race',
      tokenHash: 'token0',
      holder: 'newer',
      awaitedUntil: AWAITED_TO_END,
    });
    const won = await Promise.all([heads[0], claimed].map((head) => append(store.logAt(head), entry('S'))));
    expect(won).toEqual([false, true]);
  });

  test('a seat can be reloaded only by its latest holder', async () => {
    const { store } = await racing();
    const { id } = await store.runs.claim({ raceId: 'race', tokenHash: 'token0', holder: 'older', awaitedUntil: 0 });
    await store.runs.claim({ raceId: 'race', tokenHash: 'token0', holder: 'newer', awaitedUntil: 0 });
    expect(await store.runs.reclaim(id, 'older')).toBeUndefined();
    expect(await store.runs.reclaim(id, 'newer')).toMatchObject({ name: 'p0', awaitedUntil: AWAITED_TO_END });
  });

  test('a race finishes once, at its deadline, and a move that was on its way loses', async () => {
    const { store, heads } = await racing();
    expect(await store.raceSchedule.finishIfDue('race', due(61_999))).toBe(false);
    expect((await store.raceSchedule.review(61_999, 10)).due).toEqual([]);
    expect((await store.raceSchedule.review(62_000, 10)).due).toMatchObject([{ id: 'race' }]);
    const finished = await Promise.all([1, 2].map(() => store.raceSchedule.finishIfDue('race', due(62_000))));
    expect(finished.toSorted()).toEqual([false, true]);
    expect(await append(store.logAt(heads[0]), entry('S'))).toBe(false);
    expect(await store.runs.heads('race')).toMatchObject([{ status: 'out_of_time', moves: 0 }]);
  });

  test('a race is due for review as soon as its last run ends, though nobody says so', async () => {
    const { store, heads } = await racing(2);
    const dueIds = async () => (await store.raceSchedule.review(3000, 10)).due.map(({ id }) => id);
    const resigning = entry('', { outcome: { status: 'resigned', moves: 0, pathLength: null, cost: null } });
    expect(await dueIds()).toEqual([]);
    await append(store.logAt(heads[0]), resigning);
    expect(await dueIds()).toEqual([]);
    await append(store.logAt(heads[1]), resigning);
    // It stays due until it is finished, since the server that reviewed it may be lost.
    expect([await dueIds(), await dueIds()]).toEqual([['race'], ['race']]);
    await store.raceSchedule.finishIfDue('race', due(3000));
    expect(await dueIds()).toEqual([]);
    expect(await store.races.find('race')).toMatchObject({ reviewAt: null });
  });

  test('the time for a first move runs from the real start, however long the wait, and not in an outage', async () => {
    const store = await open(await newPlace());
    const seats = [0, 0, AWAITED_BRIEFLY].map((awaitedUntil, place) => ({
      name: `p${place}`,
      bot: null,
      tokenHash: `token${place}`,
      awaitedUntil,
    }));
    await store.races.open(MAZE, { ...RACE, players: 3, seats });
    await store.runs.claim({
      raceId: 'race',
      tokenHash: 'token1',
      holder: 'latecomer',
      awaitedUntil: 2000 + FIRST_MOVE_MS,
    });
    await store.races.start('race', 500_000);
    const awaited = async () =>
      Promise.all((await store.runs.heads('race')).map(({ id }) => store.runs.awaitedUntil(id)));
    expect(await awaited()).toEqual([0, 510_000, 510_000]);
    await store.arena.heartbeat(501_000);
    await store.arena.heartbeat(531_000);
    expect(await store.raceSchedule.finishIfDue('race', due(539_999))).toBe(false);
    expect(await store.raceSchedule.finishIfDue('race', due(540_000))).toBe(true);
  });

  test('an outage is given back once, however many servers notice it', async () => {
    const { store } = await racing();
    expect([await store.arena.heartbeat(3000), await store.arena.heartbeat(4000)]).toEqual([0, 0]);
    const givenBack = await Promise.all([1, 2, 3].map(() => store.arena.heartbeat(14_000)));
    expect(givenBack.toSorted()).toEqual([0, 0, 10_000]);
    expect((await store.races.find('race')).deadline).toBe(72_000);
  });

  test('a ladder bot whose race is open is given no second one, however late it was read', async () => {
    const store = await open(await newPlace());
    await store.ladder.register({ rules: 'classic', name: 'Ada', keyHash: 'key', mu: 25, sigma: 8 }, 1000, 10);
    const read = () => store.ladder.find('classic', 'Ada');
    const openFor = (bot, id) => store.ladderRaces.open(bot, { ...RACE, id, players: 0, seats: [] }, MAZE);
    const early = await read();
    await openFor(early, 'first');
    await openFor(early, 'second');
    await openFor(await read(), 'third');
    expect(await read()).toMatchObject({ raceId: 'first' });
    expect(await store.races.states(['second', 'third'])).toEqual([]);
  });

  test('the first admin key is the one that is kept', async () => {
    const store = await open(await newPlace());
    expect([await store.arena.setAdminKeyHashOnce('a'), await store.arena.setAdminKeyHashOnce('b')]).toEqual([
      'a',
      'a',
    ]);
  });
}

describe('on SQLite', () => storeSuite(async () => ({ dataFolder: scratchFolder() })));

describe.skipIf(!hasPostgres)('on PostgreSQL', () => {
  const postgres = postgresForSuite();
  storeSuite(async () => ({ databaseUrl: await postgres.newDatabase() }));
});
