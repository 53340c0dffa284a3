import { expect, onTestFinished, test, vi } from 'vitest';
import { GroupCommit } from '../../../server/store/group-commit.ts';

/** A database whose commits end when the test says so. */
function slowDatabase() {
  const commits = [];
  const writeRuns = (writes) =>
    new Promise((resolve, reject) => commits.push({ ids: writes.map(({ id }) => id), resolve, reject }));
  return { commits, group: new GroupCommit({ writeRuns }) };
}

test('no write is answered before its commit, and those that come meanwhile share the next', async () => {
  const { commits, group } = slowDatabase();
  const answered = [];
  const write = (id) => group.write({ id }).then(() => answered.push(id));
  void write(1);
  await expect.poll(() => commits.length).toBe(1);
  void write(2);
  void write(3);
  expect(answered).toEqual([]);
  commits[0].resolve([true]);
  await expect.poll(() => commits.map(({ ids }) => ids)).toEqual([[1], [2, 3]]);
  expect(answered).toEqual([1]);
});

test('a commit that fails fails each of its writes, and the next is tried afresh', async () => {
  const { commits, group } = slowDatabase();
  const failed = Promise.allSettled([group.write({ id: 1 }), group.write({ id: 2 })]);
  await expect.poll(() => commits.length).toBe(1);
  commits[0].reject(new Error('disk full'));
  expect((await failed).map(({ status }) => status)).toEqual(['rejected', 'rejected']);
  const next = group.write({ id: 1 });
  await expect.poll(() => commits.length).toBe(2);
  commits[1].resolve([true]);
  expect(await next).toBe(true);
});

test('a writer whose callback throws fails alone', async () => {
  const { commits, group } = slowDatabase();
  const bug = new Error('a bug');
  const onStored = () => {
    throw bug;
  };
  const failure = new Promise((onFailure) => group.enqueue({ id: 1 }, onStored, onFailure));
  const other = group.write({ id: 2 });
  await expect.poll(() => commits.length).toBe(1);
  commits[0].resolve([true, true]);
  expect([await failure, await other]).toEqual([bug, true]);
});

test('a hurried commit waits for no busy run, and the next one does again', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'performance'] });
  onTestFinished(() => void vi.useRealTimers());
  const commits = [];
  const group = new GroupCommit({ writeRuns: async (writes) => writes.map(({ id }) => commits.push(id) > 0) });
  const write = (id) => group.write({ id, status: 'racing' });
  await Promise.all([write(1), write(2)]);
  group.hurry();
  await write(1);
  void write(1);
  await new Promise(setImmediate);
  expect(commits).toEqual([1, 2, 1]);
});

/** So many runs have just written. Time stands still, and a nap is only recorded. */
async function busyRuns(count) {
  vi.useFakeTimers({ toFake: ['setTimeout', 'performance'] });
  const naps = vi.spyOn(Atomics, 'wait').mockReturnValue('timed-out');
  onTestFinished(() => {
    vi.useRealTimers();
    naps.mockRestore();
  });
  const group = new GroupCommit({ writeRuns: async (writes) => writes.map(() => true) });
  const write = (id) => group.write({ id, status: 'racing' });
  await Promise.all(Array.from({ length: count }, (_, id) => write(id)));
  async function napsInTurnOf(ids) {
    naps.mockClear();
    for (const id of ids) void write(id);
    await new Promise(setImmediate);
    return naps.mock.calls.length;
  }
  return napsInTurnOf;
}

test('while many runs are still to write, the server naps once a turn, but not for the last few', async () => {
  const napsInTurnOf = await busyRuns(40);
  expect(await napsInTurnOf([0, 1, 2])).toBe(1);
  expect(await napsInTurnOf([3])).toBe(1);
  expect(await napsInTurnOf(Array.from({ length: 30 }, (_, at) => 4 + at))).toBe(0);
});

test('a server does not nap after a long turn', async () => {
  const napsInTurnOf = await busyRuns(40);
  vi.advanceTimersByTime(1);
  expect(await napsInTurnOf([0])).toBe(0);
  expect(await napsInTurnOf([1])).toBe(1);
});

test('a few players are never kept waiting by a nap', async () => {
  const napsInTurnOf = await busyRuns(8);
  expect(await napsInTurnOf([0])).toBe(0);
});
