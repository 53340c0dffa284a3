import { setImmediate } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { openSqlite } from '../../../server/store/sqlite.ts';
import { HEADS_PER_STATEMENT } from '../../../server/store/sqlite-commit.ts';
import { SAMPLE } from '../../support/mazes.ts';
import { scratchFolder } from '../../support/scratch.ts';
import { serveHere } from '../../support/server.ts';

const RUNS = 2 * HEADS_PER_STATEMENT + 5;
const FIRST_MOVE = {
  ...{ status: 'racing', moves: 1, latestSeq: 1, east: 0, south: 1, tail: '', chunk: 'S' },
  ...{
    notes: [],
    noteCount: 0,
    noteBytes: 0,
    pathLength: null,
    cost: null,
    reason: null,
    path: null,
    walkEndsAt: null,
  },
};

async function openWithRuns() {
  const dataFolder = scratchFolder();
  const server = await serveHere({ dataFolder });
  await server.race(SAMPLE, { bots: Array(RUNS).fill('dfs') });
  await server.close();
  const database = await openSqlite(dataFolder, false);
  onTestFinished(() => database.close());
  const runs = await database.db.selectFrom('runs').select(['id', 'version']).orderBy('id').execute();
  return { database, writes: runs.map((run) => ({ ...FIRST_MOVE, ...run })) };
}

test.each([
  ['none', () => false],
  ['a few', (place) => place % 17 === 16],
  ['a whole statement', (place) => Math.floor(place / HEADS_PER_STATEMENT) === 1],
])('where the writes that lose are %s, the others are stored once', async (_, loses) => {
  const { database, writes } = await openWithRuns();
  const asked = writes.map((write, place) => (loses(place) ? { ...write, version: write.version + 1 } : write));
  expect(await database.writeRuns(asked)).toEqual(Array.from({ length: RUNS }, (_, place) => !loses(place)));
  const winners = writes.filter((_, place) => !loses(place));
  const { db } = database;
  expect(await db.selectFrom('steps').select('runId as id').orderBy('runId').execute()).toEqual(
    winners.map(({ id }) => ({ id })),
  );
  expect(await db.selectFrom('runs').select(['id', 'version']).where('moves', '=', 1).orderBy('id').execute()).toEqual(
    winners.map(({ id, version }) => ({ id, version: version + 1 })),
  );
});

test('of two writes that follow one version, the first wins', async () => {
  const { database, writes } = await openWithRuns();
  expect(await database.writeRuns([writes[0], writes[1], { ...writes[0], chunk: 'N' }])).toEqual([true, true, false]);
  expect(await database.db.selectFrom('steps').select('steps').execute()).toEqual([{ steps: 'S' }, { steps: 'S' }]);
});

test('a commit waits for a transaction that is under way, and outlasts its rollback', async () => {
  const { database, writes } = await openWithRuns();
  let won: Promise<boolean[]> | undefined;
  const undone = database.db.transaction().execute(async () => {
    won = database.writeRuns([writes[0]]);
    await setImmediate();
    throw new Error('undone');
  });
  await expect(undone).rejects.toThrow('undone');
  expect(await won).toEqual([true]);
  expect(await database.db.selectFrom('steps').select('steps').execute()).toEqual([{ steps: 'S' }]);
});
