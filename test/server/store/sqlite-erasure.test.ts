import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { refusalFor } from '../../../server/failure.ts';
import { Store } from '../../../server/store/store.ts';
import { readFixture, sqliteOfVersion1, UNDER_WAY } from '../../promises/version-1-database.ts';
import { append } from './rows.ts';

const { inRound } = JSON.parse(readFixture('under-way/facts.json'));

/** As version 1 did, this leaves old copies of rows in free space, where no deletion reaches them. */
const WITH_OLD_COPIES = `${UNDER_WAY}
  update runs set name = 'Quillfeather' where name = 'bo';
  update entrants set name = 'Quillfeather' where name = 'bo';
  create table moved_rows as
    with recursive series (n) as (select 1 union all select n + 1 from series where n < 100000)
    select 'Quillfeather' from series;
  drop table moved_rows;`;

const onDisk = (folder: string) =>
  readdirSync(folder)
    .map((name) => readFileSync(join(folder, name), 'latin1'))
    .join();

async function eraseQuillfeather(store: Store) {
  const entrant = (await store.entrants.all(inRound.id)).find(({ name }) => name === 'Quillfeather');
  await store.erasure.eraseEntrant(entrant, 'Erased');
}

async function open(place) {
  const store = await Store.open(place);
  onTestFinished(() => store.close());
  return store;
}

test("an erased name is gone from SQLite's files, log and free pages included, while the server runs", async () => {
  const place = sqliteOfVersion1(WITH_OLD_COPIES);
  const store = await open(place);
  expect(onDisk(place.dataFolder).includes('Quillfeather')).toBe(true);
  await eraseQuillfeather(store);
  expect(onDisk(place.dataFolder).includes('Quillfeather')).toBe(false);
});

test('a file that is too large to rewrite at once is rewritten when the server stops', async () => {
  const place = sqliteOfVersion1(`create table bulk as select zeroblob(17 * 1024 * 1024); ${WITH_OLD_COPIES}`);
  const store = await Store.open(place);
  await eraseQuillfeather(store);
  await store.close();
  expect(onDisk(place.dataFolder).includes('Quillfeather')).toBe(false);
});

test('a large file is rewritten while the server runs, once nobody is racing', async () => {
  const place = sqliteOfVersion1(`create table bulk as select zeroblob(17 * 1024 * 1024); ${WITH_OLD_COPIES}`);
  const store = await open(place);
  await eraseQuillfeather(store);
  await store.erasure.scrubIfIdle();
  expect(onDisk(place.dataFolder).includes('Quillfeather')).toBe(true);
  for (const { race } of await store.lobby.page({}))
    await store.races.close(race.id, race.status === 'waiting' ? 'cancelled' : 'ended', 'Over.');
  await store.erasure.scrubIfIdle();
  expect(onDisk(place.dataFolder).includes('Quillfeather')).toBe(false);
});

test('a tournament whose deletion has only begun is out of reach, and expired for any server to finish', async () => {
  const store = await open(sqliteOfVersion1(UNDER_WAY));
  const deleting = store.erasure.deleteTournament(inRound.id);
  expect(await store.tournaments.find(inRound.id)).toBeUndefined();
  expect(await store.competitions.expired('tournament', 1)).toEqual([inRound.id]);
  expect((await store.lobby.page({})).map(({ race }) => race.competitionId)).not.toContain(inRound.id);
  await Promise.all([deleting, store.erasure.deleteTournament(inRound.id)]);
  expect(await store.competitions.find(inRound.id)).toBeUndefined();
});

test('a deleted tournament leaves none of its names, keys or hidden mazes in the files', async () => {
  const place = sqliteOfVersion1(WITH_OLD_COPIES);
  const store = await open(place);
  const { name, hostKeyHash, rounds } = await store.tournaments.find(inRound.id);
  await store.erasure.deleteTournament(inRound.id);
  const disk = onDisk(place.dataFolder);
  const traces = ['Quillfeather', name, hostKeyHash, rounds[2].salt, ...rounds.map(({ mazeId }) => mazeId)];
  expect(traces.filter((text) => disk.includes(text))).toEqual([]);
  expect(disk.includes('In a break')).toBe(true);
});

async function openRace(store: Store, id: string) {
  const maze = { id, kind: 'blocks', width: 3, height: 3, shortest: 4, optimum: 4, packed: Buffer.alloc(1) };
  const settings = { players: 1, moveLimit: 9, seconds: 60, pace: 0, botPace: 0, sealed: 0, createdAt: 0 };
  await store.races.open(maze, { id, mazeId: id, ...settings, seats: [] });
  await store.seats.take({ raceId: id, name: 'ada', tokenHash: 'token', holder: null, now: 0 });
  return (await store.runs.heads(id))[0];
}

const ONE_MOVE = {
  steps: 'S',
  latestSeq: 1,
  east: 0,
  south: 1,
  outcome: { status: 'racing', moves: 1, pathLength: null, cost: null },
  costIfStopped: null,
  notes: [],
  noteBytes: 0,
};

test("a move that was on its way to a deleted race does not land in the next race's run", async () => {
  const store = await open({});
  const log = store.logAt(await openRace(store, 'deleted'));
  await store.erasure.deleteRace('deleted');
  await openRace(store, 'next');
  expect(await append(log, ONE_MOVE)).toBe(false);
});

test('a read that goes on after its race is deleted is refused as an unknown race, and not as a bug', async () => {
  const store = await open({});
  const head = { ...(await openRace(store, 'deleted')), moves: 100, status: 'finished' };
  await store.erasure.deleteRace('deleted');
  for (const read of [
    () => store.races.mazeText('deleted'),
    () => store.runs.path(head),
    () => store.runs.steps(head).next(),
  ])
    expect(await read().catch(refusalFor)).toMatchObject({ error: { code: 'unknown_race' } });
});

test('a run that has moved since it was found idle is not stopped', async () => {
  const store = await open({});
  const head = await openRace(store, 'race');
  await append(store.logAt(head), ONE_MOVE);
  await store.seats.stop('race', { name: 'ada', version: head.version });
  expect(await store.runs.heads('race')).toMatchObject([{ status: 'racing' }]);
  await store.seats.stop('race', { name: 'ada', version: head.version + 1 });
  expect(await store.runs.heads('race')).toMatchObject([{ status: 'resigned' }]);
});
