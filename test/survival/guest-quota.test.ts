import { describe, expect, test } from 'vitest';
import { CHECK_MS, UNJOINED_MS } from '../../server/arena/races/guest-quota.ts';
import { postgresOfVersion1, readFixture, sqliteOfVersion1 } from '../promises/version-1-database.ts';
import { keyOf, oneMove, openLadder } from '../server/arena/competitions/ladder/open-ladder.ts';
import { openCup } from '../server/arena/competitions/tournament-setup.ts';
import { refused } from '../server/arena/deployments.ts';
import { BEST, DAY, RUNNER_KEY, runnerOn, setAssignment } from '../support/assignments.ts';
import { moves, ok, plainWebSocket, refusal, seated } from '../support/clients.ts';
import { TestClock } from '../support/clock.ts';
import { RING, SAMPLE } from '../support/mazes.ts';
import { hasPostgres, postgresForSuite } from '../support/postgres.ts';
import { scratchFolder } from '../support/scratch.ts';
import { serveHere } from '../support/server.ts';
import { ADMIN_KEY } from '../support/server-process.ts';
import { countRows, databaseBytes, rowsIn } from '../support/stored-rows.ts';

const CUP = { name: 'Cup', entrants: [{ name: 'Ada' }], mazes: [{ text: SAMPLE }] };
const NOTHING = { races: 0, runs: 0, steps: 0, notes: 0, mazes: 0 };
const BEFORE_GUEST_GROWTH = [
  'drop index races_to_measure',
  'drop index races_by_size',
  'alter table races drop column measured',
  'create index races_uncounted on races (number) where guest = 1 and counted_at is null',
  'update races set counted_bytes = null where counted_at is null',
  "delete from kysely_migration where name = '006-guest-growth'",
];

const exists = async (server, { id }) => (await server.http('GET', `/api/races/${id}`)).status === 200;
const bytesOf = async ({ metrics }) => (await metrics.getSingleMetric('mazerace_guest_bytes').get()).values[0].value;

/** A finished race, in which one player has made so many moves. */
async function played(server, steps = 0, adminKey = undefined) {
  const race = await server.api.openRace({ maze: { text: SAMPLE }, moveLimit: 1_000_000 }, adminKey);
  const player = await seated(server.url, race.id, 'Ada', plainWebSocket);
  await player.pushed('start');
  if (steps > 0) ok(await player.ask('walk', { steps: 'SN'.repeat(steps / 2) }));
  ok(await player.ask('note', { text: 'Lost.' }));
  ok(await player.ask('resign'));
  await player.pushed('finish');
  return { ...race, player };
}

function quotaSuite({ newPlace, versionOne, factsFile, servers }) {
  async function serve(limits, place = undefined) {
    place ??= await newPlace();
    const clock = new TestClock();
    const a = await serveHere({ ...place, limits, clock });
    const b = servers === 1 ? a : await serveHere({ ...place, limits, clock });
    /** Lets checks pass until `find` gives what is expected. */
    const checked = (find) => expect.poll(() => clock.jump(CHECK_MS).then(find), { interval: 1 });
    return { a, b, clock, place, checked };
  }

  test('past guestBytes, the races that finished first go, and no more of them than is needed', async () => {
    const { a, b, checked } = await serve({ guestBytes: 60_000 });
    const slow = await a.solo(SAMPLE);
    const races = [await played(a, 10_000), await played(b, 10_000)];
    await checked(() => bytesOf(b)).toBeGreaterThan(40_000);
    ok(await slow.player.ask('resign'));
    await slow.player.pushed('finish');
    races.push(slow.race, await played(a, 10_000));

    await checked(() => exists(b, races[0])).toBe(false);
    expect(await races[0].player.pushed('evicted')).toMatchObject({ error: refused('unknown_race') });
    await checked(async () => (await bytesOf(a)) <= 60_000 && (await bytesOf(b)) === (await bytesOf(a))).toBe(true);
    expect(await Promise.all(races.map((race) => exists(a, race)))).toEqual([false, true, true, true]);
    expect((await b.api.replay(races[1].id)).maze.rows).toEqual(['.#.', '...', '.#.']);
  });

  test('new races take the space of deleted ones, so the database stops growing', async () => {
    const { a, b, place, checked } = await serve({ guestBytes: 250_000 });
    const sizes = [];
    for (let round = 0; round < 10; round++) {
      const maze = { generate: { kind: 'thin', width: 255, height: 255 } };
      for (let race = 0; race < 5; race++) {
        const { id, hostKey } = await b.api.openRace({ maze });
        await a.api.cancelRace(id, hostKey);
      }
      await checked(() => rowsIn(place, 'select id from races where counted_at is null')).toEqual([]);
      await checked(async () =>
        Number((await rowsIn(place, 'select finished_bytes from guest_usage'))[0].finished_bytes),
      ).toBeLessThanOrEqual(250_000);
      sizes.push(await databaseBytes(place));
    }
    // Each round stores 125 kB, and the third is the first that has to delete.
    expect(sizes[1] - sizes[0]).toBeGreaterThan(80_000);
    expect(sizes[9] - sizes[2]).toBeLessThan(500_000);
  });

  test('a race of any size leaves no row and no counted byte behind, whoever deletes it', async () => {
    const { a, b, place, checked } = await serve({});
    const [large, small] = [await played(a, 140_000), await played(b, 100)];
    await checked(() => bytesOf(a)).toBeGreaterThan(280_000);
    await b.api.deleteRace(large.id, large.hostKey);
    await a.api.deleteRace(small.id, small.hostKey);
    expect(await countRows(place, ...Object.keys(NOTHING))).toEqual(NOTHING);
    await checked(() => bytesOf(a)).toBe(0);
  });

  test('an unfinished race is measured again whenever it changes, and leaves the total when it is deleted', async () => {
    const { a, b, checked } = await serve({});
    const race = await a.race(SAMPLE, { players: 3, bots: ['dfs'], botPace: 60_000, moveLimit: 100_000 });
    let bytes = 0;
    async function expectGrowth(least) {
      await checked(() => bytesOf(a)).toBeGreaterThanOrEqual(bytes + least);
      bytes = await bytesOf(a);
    }
    await expectGrowth(1800);
    const ada = await seated(b.url, race.id, 'Ada');
    await expectGrowth(700);
    await seated(a.url, race.id, 'Bo');
    await expectGrowth(700);
    await a.api.startRace(race.id, race.hostKey);
    await ada.pushed('start');
    // The house bot's plan.
    await expectGrowth(400);
    ok(await ada.ask('walk', { steps: 'SN'.repeat(1000) }));
    await expectGrowth(4000);
    ok(await ada.ask('note', { text: 'Lost. '.repeat(20) }));
    await expectGrowth(200);
    ok(await ada.ask('resign', { reason: 'x'.repeat(300) }));
    await expectGrowth(300);
    await b.api.deleteRace(race.id, race.hostKey);
    await checked(() => bytesOf(a)).toBe(0);
  });

  test('a database from before sizes were kept gives the same total', async () => {
    const { a, b, place, checked } = await serve({});
    await played(a, 1000);
    await b.solo(SAMPLE);
    await checked(() => rowsIn(place, 'select id from races where counted_at is not null')).toHaveLength(1);
    await checked(() => rowsIn(place, 'select id from races where measured = 0')).toEqual([]);
    const usage = () => rowsIn(place, 'select finished_bytes, unfinished_bytes from guest_usage');
    const before = await usage();
    await Promise.all([...new Set([a, b])].map((server) => server.close()));
    for (const statement of BEFORE_GUEST_GROWTH) await rowsIn(place, statement);

    const upgraded = await serve({}, place);
    await upgraded.checked(() => rowsIn(place, 'select id from races where counted_bytes is null')).toEqual([]);
    expect(await usage()).toEqual(before);
  });

  test("guestDays ends a guest's race, its rematch, a practice race and one that never started, but not the admin's", async () => {
    const { a, b, clock, place, checked } = await serve({ guestDays: 2 });
    const kept = await played(a, 0, ADMIN_KEY);
    const rematch = ok(await kept.player.ask('rematch', { maze: 'new' }));
    await a.api.endRace(rematch.race, ADMIN_KEY);
    const practice = ok(await (await plainWebSocket(b.url)).ask('join', { name: 'Bo' }));
    await a.api.endRace(practice.race, ADMIN_KEY);
    const [large, unstarted] = [await played(b, 140_000), await a.race(RING)];
    await checked(() => bytesOf(a)).toBeGreaterThan(280_000);

    await clock.jump(DAY);
    await checked(async () => (await a.api.race(unstarted.id)).closure).toBe('abandoned');
    expect(await exists(a, large)).toBe(true);
    await checked(() => rowsIn(place, 'select id from races where guest = 1 and counted_at is null')).toEqual([]);
    await clock.jump(2 * DAY);
    await checked(() => countRows(place, 'races', 'runs', 'steps', 'mazes')).toEqual({
      races: 1,
      runs: 1,
      steps: 0,
      mazes: 1,
    });
    expect(await b.api.race(kept.id)).toMatchObject({ rematch: null, standings: [{ name: 'Ada' }] });
  });

  test('unfinished races that fill the quota go on, and keep new ones out until they are over', async () => {
    const { a, b, checked } = await serve({ guestBytes: 10_000 });
    const over = await played(a);
    const { player } = await a.solo(SAMPLE, { moveLimit: 100_000 });
    ok(await player.ask('walk', { steps: 'SN'.repeat(5000) }));
    await checked(async () => Math.min(await bytesOf(a), await bytesOf(b))).toBeGreaterThan(20_000);

    const full = refused('rate_limited', /Unfinished races fill .* 10000 bytes \(guestBytes\)/);
    await expect(b.race(SAMPLE)).rejects.toMatchObject(full);
    expect((await (await plainWebSocket(a.url)).ask('join', { name: 'Bo' })).error).toEqual(full);
    await b.api.openRace({ maze: { text: SAMPLE } }, ADMIN_KEY);
    await checked(() => exists(a, over)).toBe(false);
    await moves(player, 'SEES');
    ok(await player.ask('exit', { path: 'SEES' }));
    await checked(() => bytesOf(b)).toBe(0);
    await b.race(SAMPLE);
  });

  test('a full server closes races that nobody has joined, and then the largest of those that grow too far', async () => {
    const { a, b, clock, checked } = await serve({ guestBytes: 10_000, guestExcessBytes: 30_000 });
    const [unjoined, joined] = [await a.race(SAMPLE), await a.race(SAMPLE, { players: 2 })];
    await seated(a.url, joined.id, 'Ada');
    const [small, large] = [await a.solo(SAMPLE), await b.solo(SAMPLE, { moveLimit: 100_000 })];
    const spectator = await plainWebSocket(a.url);
    ok(await spectator.ask('watch', { race: unjoined.id }));
    ok(await large.player.ask('walk', { steps: 'SN'.repeat(5000) }));
    await checked(() => bytesOf(a)).toBeGreaterThan(20_000);
    expect((await a.api.race(unjoined.id)).status).toBe('waiting');
    await clock.jump(UNJOINED_MS);
    expect(await spectator.pushed('finish')).toMatchObject({ closure: 'abandoned' });

    ok(await large.player.ask('walk', { steps: 'SN'.repeat(10_000) }));
    await checked(() => large.player.pushes.some(({ type }) => type === 'finish')).toBe(true);
    expect((await large.player.pushed('finish')).standings).toMatchObject([
      { reason: expect.stringMatching(/no room/) },
    ]);
    await checked(() => exists(a, large.race)).toBe(false);
    expect(await a.api.race(joined.id)).toMatchObject({ status: 'waiting' });
    await moves(small.player, 'S');
  });

  test('tournaments, assignments and all that version 1 stored stay, however low the limits', async () => {
    const { a, b, clock, place, checked } = await serve({ guestBytes: 1, guestDays: 1 }, await versionOne());
    const [cup, assignment] = [await a.api.openTournament(CUP, ADMIN_KEY), await setAssignment(b)];
    const before = await countRows(place, ...Object.keys(NOTHING), 'results', 'ladder_ratings');
    const sharingTheirMaze = await a.race(SAMPLE, { players: 0, bots: ['dfs'] });
    await clock.jump(400 * DAY);
    await checked(() => exists(a, sharingTheirMaze)).toBe(false);

    expect(await countRows(place, ...Object.keys(before))).toEqual(before);
    expect((await b.api.roundMaze(cup.id, 1)).rows).toEqual(['.#.', '...', '.#.']);
    expect((await assignment.teacher('GET', '/mazes/1')).body.rows).toEqual(['.#.', '...', '.#.']);
    const { routes } = JSON.parse(readFixture(factsFile));
    for (const path of Object.keys(routes)) expect((await b.http('GET', path)).status, path).toBe(200);
  });

  test("the finished races of a tournament, an assignment and the admin outlast a guest's later one on their maze", async () => {
    const place = await newPlace();
    const options = { ...place, limits: { guestBytes: 1 }, runnerKey: RUNNER_KEY };
    const serveOne = async ({ clock }) => Array(2).fill(await serveHere({ ...options, clock }));
    const cup = await openCup(serveOne, ['Ada'], { mazes: CUP.mazes });
    const ada = await cup.enter('Ada');
    await cup.start();
    await ada.play(BEST);
    await ada.dismissed();
    await (await setAssignment(cup, { due: Date.now() + DAY })).roster[0].handIn(BEST);
    expect(await runnerOn(cup).drain()).toBe(1);
    await played(cup, 100, ADMIN_KEY);
    const finishedRaces = () => rowsIn(place, "select id from races where status = 'finished'");
    await expect.poll(() => cup.clock.jump(CHECK_MS).then(finishedRaces)).toHaveLength(3);
    const kept = await finishedRaces();
    const before = await countRows(place, ...Object.keys(NOTHING), 'results');

    await cup.race(SAMPLE, { players: 0, bots: ['dfs'] });
    await expect
      .poll(() => cup.clock.jump(CHECK_MS).then(() => countRows(place, ...Object.keys(before))))
      .toEqual(before);
    expect(await finishedRaces()).toEqual(expect.arrayContaining(kept));
  });

  test('a ladder race goes too, and leaves the rating and the history as they were', async () => {
    const place = await newPlace();
    const ladder = await openLadder({ ...place, limits: { guestDays: 1 } });
    const client = await ladder.connect('Ada');
    const { race } = await client.race(async (seat) => {
      await oneMove(seat);
      await seat.resign();
    });
    // Its next race is cancelled, and that maze is set aside for it.
    await client.leaveNextRace();
    const before = await ladder.api.ladderBot('Ada');
    expect(before.history).toMatchObject([{ race, hasReplay: true, moves: 1, status: 'resigned' }]);

    await expect
      .poll(() => ladder.clock.jump(DAY).then(() => countRows(place, 'races', 'mazes')))
      .toEqual({ races: 0, mazes: 1 });
    expect(await ladder.api.ladderBot('Ada')).toEqual({
      ...before,
      history: [{ ...before.history[0], hasReplay: false }],
    });
    await ladder.api.eraseLadderName('Ada', keyOf('Ada'));
    expect(await countRows(place, 'mazes')).toEqual({ mazes: 0 });
  });

  test('what a kill left half deleted or half opened is out of reach, and is cleared away', async () => {
    const { a, b, place, checked } = await serve({});
    const race = await played(a, 100, ADMIN_KEY);
    await rowsIn(place, "insert into maze_holds (maze_id, holder, until) select id, 'killed', 0 from mazes");
    await rowsIn(place, 'update races set deleting = 1');
    await rowsIn(place, 'delete from steps');
    expect((await b.http('GET', `/api/races/${race.id}/replay`)).status).toBe(404);
    expect(await race.player.ask('join', { race: race.id, token: race.player.token })).toEqual(refusal('unknown_race'));
    expect((await b.api.lobby()).races).toEqual([]);
    await checked(() => countRows(place, ...Object.keys(NOTHING))).toEqual(NOTHING);
  });

  test('an identical maze is stored once, and stays while races on it are opened and deleted at the same time', async () => {
    const { a, b, place } = await serve({});
    const cup = await a.api.openTournament(
      { ...CUP, mazes: [{ text: RING }, { text: RING }, { text: RING, hidden: true }] },
      ADMIN_KEY,
    );
    const last = await a.race(RING);
    expect(await countRows(place, 'mazes')).toEqual({ mazes: 2 });
    await b.api.deleteTournament(cup.id, cup.hostKey);
    expect((await a.api.replay(last.id)).maze.rows).toEqual(['...', '.#.', '...']);
    await a.api.deleteRace(last.id, last.hostKey);

    await Promise.all(
      [a, b, a, b].map(async ({ race, api }) => {
        for (let turn = 0; turn < 3; turn++) {
          const { id, hostKey } = await race(RING);
          await api.deleteRace(id, hostKey);
        }
      }),
    );
    expect(await countRows(place, 'mazes', 'maze_holds')).toEqual({ mazes: 0, maze_holds: 0 });
  });
}

describe('on one server with SQLite', () => {
  const newPlace = () => ({ dataFolder: scratchFolder() });
  quotaSuite({ newPlace, versionOne: sqliteOfVersion1, factsFile: 'sqlite.json', servers: 1 });
});

describe.skipIf(!hasPostgres)('across two servers on PostgreSQL', () => {
  const postgres = postgresForSuite();
  const newPlace = async () => ({ databaseUrl: await postgres.newDatabase() });
  quotaSuite({ newPlace, versionOne: () => postgresOfVersion1(postgres), factsFile: 'postgres.json', servers: 2 });
});
