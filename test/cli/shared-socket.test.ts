import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import WebSocket from 'ws';
import { shareSockets } from '../../cli/runner/shared-socket.ts';
import { joinRace } from '../../client/sdk/join.ts';
import { RUNNER_KEY } from '../support/assignments.ts';
import { faultyProxy } from '../support/faulty-proxy.ts';
import { SAMPLE } from '../support/mazes.ts';
import { serveHere } from '../support/server.ts';

async function setUp(options = {}) {
  const server = await serveHere({ runnerKey: RUNNER_KEY, ...options });
  const shared = shareSockets(RUNNER_KEY);
  async function seatAt(url, joining = { openSocket: shared }) {
    const { id } = await server.race(SAMPLE);
    const seat = await joinRace(url, { race: id, name: 'Ada', ...joining });
    onTestFinished(() => seat.close());
    return seat;
  }
  const metric = async (name) =>
    Number(new RegExp(`^mazerace_${name} (\\S+)`, 'm').exec(await server.metrics.metrics())[1]);
  const stepsOf = async (seat) => (await server.api.replay(seat.start.race)).runs[0].steps;
  return { server, seatAt, metric, stepsOf };
}

test('a seat gets the same replies over a channel as over Socket.IO', async () => {
  const { server, seatAt } = await setUp();
  const [usual, shared] = await Promise.all(
    [seatAt(server.url, {}), seatAt(server.url)].map(async (seating) => {
      const seat = await seating;
      return [await seat.move('north'), await seat.move('south'), await seat.walk('EES'), await seat.exit()];
    }),
  );
  expect(shared).toEqual(usual);
  expect(shared.at(-1)).toMatchObject({ status: 'finished' });
});

test('the moves of seats that are in step share a commit', async () => {
  const { server, seatAt, metric } = await setUp();
  const seats = await Promise.all([1, 2, 3, 4].map(() => seatAt(server.url)));
  for (let round = 0; round < 20; round++)
    await Promise.all(seats.map((seat) => seat.move(round % 2 ? 'north' : 'south')));
  expect(await metric('run_writes_total')).toBe(80);
  expect(await metric('commit_seconds_count')).toBeLessThan(30);
});

test('a seat that is silent, is closed or sends too much does no harm to the others', async () => {
  const { server, seatAt, metric } = await setUp({ limits: { messageBytes: 100_000 } });
  const [silent, closed, large, going] = await Promise.all([1, 2, 3, 4].map(() => seatAt(server.url)));
  await Promise.all([silent, closed, large, going].map((seat) => seat.move('south')));
  closed.close();
  const [refused, walked] = await Promise.all([large.walk('NS'.repeat(60_000)), going.walk('EES')]);
  expect([refused.error.code, walked.moves]).toEqual(['too_large', 4]);
  expect(await going.exit()).toMatchObject({ status: 'finished' });
  await expect.poll(() => metric('connections')).toBe(3);
  for (const seat of [silent, large, going]) seat.close();
  await expect.poll(() => metric('connections')).toBe(0);
  expect(await (await seatAt(server.url)).move('south')).toMatchObject({ ok: true });
});

test('each move or exit whose reply is lost with the link is made once', async () => {
  const { server, seatAt, stepsOf } = await setUp();
  const link = await faultyProxy(server.url);
  const seats = await Promise.all([seatAt(link.url), seatAt(link.url)]);
  const all = (act) => Promise.all(seats.map(act));
  link.loseNext(/"type":"reply".*"moves":1/);
  expect(await all((seat) => seat.move('south'))).toMatchObject([{ moves: 1 }, { moves: 1 }]);
  await all((seat) => seat.walk('EES'));
  link.loseNext(/"finished"/);
  expect(await all((seat) => seat.exit())).toMatchObject([{ status: 'finished' }, { status: 'finished' }]);
  expect([link.cuts(), await all(stepsOf)]).toEqual([2, ['SEES', 'SEES']]);
});

test('where no server answers, the next address is tried', async () => {
  const { server, seatAt } = await setUp();
  const dead = await faultyProxy(server.url);
  dead.down();
  const seat = await seatAt([dead.url, server.url]);
  expect(await seat.move('south')).toMatchObject({ ok: true });
});

function connect(server, key) {
  const headers = key ? { authorization: `Bearer ${key}` } : {};
  const socket = new WebSocket(`${server.url}/ws/channels`, { headers });
  onTestFinished(() => socket.terminate());
  return socket;
}

test.each([undefined, 'wrong'])('channels are refused to the key %s', async (key) => {
  const { server } = await setUp();
  const [error] = await once(connect(server, key), 'error');
  expect(error.message).toContain('401');
});

test('a line that is no message is refused on its channel, and a server that stops says goodbye', async () => {
  const { server } = await setUp();
  const socket = connect(server, RUNNER_KEY);
  await once(socket, 'open');
  socket.send('a nonsense');
  expect(String(await once(socket, 'message').then(([frame]) => frame))).toMatch(/^a \{"type":"reply".*bad_message/);
  const [[code]] = await Promise.all([once(socket, 'close'), server.close()]);
  expect(code).toBe(1001);
});
