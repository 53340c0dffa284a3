import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Server } from 'socket.io';
import { expect, onTestFinished, test, vi } from 'vitest';
import { keepHeartbeat } from '../../../client/sdk/heartbeat.ts';
import { Api, enter, takeSeat } from '../../../client/sdk/index.ts';
import { refuse } from '../../../shared/protocol/refusal.ts';
import { faultyProxy } from '../../support/faulty-proxy.ts';
import { SAMPLE } from '../../support/mazes.ts';
import { freePort } from '../../support/postgres.ts';
import { serveHere } from '../../support/server.ts';

async function reserve(url, options) {
  const reservation = await takeSeat(url, options);
  onTestFinished(reservation.close);
  return reservation;
}

/** A server that seats anybody, refuses every `rename` with this code, and never answers HTTP. */
async function refusingServer(code) {
  const http = createServer(() => {});
  const server = { url: '', asked: 0 };
  const io = new Server(http);
  io.on('connection', (socket) => {
    socket.on('join', (_, reply) => reply({ ok: true, race: 'race', name: 'Ada', seat: 0 }));
    socket.on('rename', (_, reply) => {
      server.asked++;
      reply(refuse(code, 'No.'));
    });
  });
  await once(http.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    void io.close();
    http.closeAllConnections();
  });
  server.url = `http://127.0.0.1:${(http.address() as AddressInfo).port}`;
  return server;
}

test("a server's bug is not asked again", async () => {
  const server = await refusingServer('internal');
  const reservation = await reserve(server.url, { name: 'Ada' });
  await expect(reservation.rename('Bo')).rejects.toMatchObject({ code: 'internal' });
  expect(server.asked).toBe(1);
});

test('a request that is always `unavailable` is given up when patience ends, though every join works', async () => {
  const server = await refusingServer('unavailable');
  const reservation = await reserve(server.url, { name: 'Ada', reconnectTimeoutMs: 100 });
  await expect(reservation.rename('Bo')).rejects.toMatchObject({ code: 'unavailable', message: 'No.' });
  expect(server.asked).toBeGreaterThan(1);
});

test('an HTTP request that gets no answer in time is `unavailable`', async () => {
  const { url } = await refusingServer('internal');
  await expect(new Api(url, { timeoutMs: 20 }).lobby()).rejects.toMatchObject({ code: 'unavailable' });
});

test('with `waitForServer`, a first connection waits for a server that is not up yet', async () => {
  const port = await freePort();
  const states = [];
  const taken = reserve(`http://127.0.0.1:${port}`, {
    name: 'Ada',
    waitForServer: true,
    onConnectionState: (state) => states.push(state),
  });
  await expect.poll(() => states).toEqual(['reconnecting']);
  await serveHere({ port });
  expect(await taken).toMatchObject({ name: 'Ada' });
  expect(states).toEqual(['reconnecting', 'connected']);
});

test('a stalled link is told, with its unconfirmed moves, and each is made once when it flows again', async () => {
  const server = await serveHere();
  const link = await faultyProxy(server.url);
  const { id } = await server.race(SAMPLE);
  let state = '';
  const seat = await (
    await reserve(link.url, { race: id, name: 'Ada', heartbeat: true, onConnectionState: (now) => (state = now) })
  ).started;
  link.stall();
  const replies = Promise.all([seat.move('south'), seat.walk('EES')]);
  await expect.poll(() => state).toBe('stalled');
  expect(seat.unconfirmedMoves).toBe(4);
  link.flow();
  await replies;
  await expect.poll(() => state).toBe('connected');
  expect([seat.unconfirmedMoves, (await server.api.replay(id)).runs[0].steps]).toEqual([0, 'SEES']);
});

test("a heartbeat reads the server's clock, tells a stall within two seconds, and gives up a dead connection", async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const answers = [];
  const wire = {
    ask: () => new Promise((answer) => answers.push(answer)),
    lost: new Promise(() => {}),
    abandon: vi.fn(),
  };
  const listener = { isWanted: () => true, onStall: vi.fn(), onTime: vi.fn() };
  void keepHeartbeat(wire, 5000, listener);
  await vi.advanceTimersByTimeAsync(100);
  answers[0]({ ok: true, now: Date.now() - 50 + 180_000 });
  // The worst moment for a stall is just after an answer.
  await vi.advanceTimersByTimeAsync(1999);
  expect(listener.onTime.mock.calls.map(([, offsetMs]) => offsetMs)).toEqual([180_000]);
  expect([listener.onStall.mock.calls.flat(), wire.abandon.mock.calls.length]).toEqual([[false, true], 0]);
  await vi.advanceTimersByTimeAsync(4000);
  expect(wire.abandon).toHaveBeenCalledOnce();
});

test('a seat that was removed while its link was down is not taken again', async () => {
  const server = await serveHere();
  const link = await faultyProxy(server.url);
  const { id, hostKey } = await server.race(SAMPLE, { players: 2 });
  const reservation = await reserve(link.url, { race: id, name: 'Ada' });
  link.loseNext(/replaced/);
  await server.api.removeSeat(id, 'Ada', hostKey);
  await expect(reservation.started).rejects.toMatchObject({
    code: 'not_joined',
    message: expect.stringMatching(/removed/),
  });
  expect([link.cuts(), (await server.api.race(id)).standings]).toEqual([1, []]);
});

test('a leave whose reply is lost has still left', async () => {
  const server = await serveHere();
  const link = await faultyProxy(server.url);
  const { id } = await server.race(SAMPLE, { players: 2 });
  const reservation = await reserve(link.url, { race: id, name: 'Ada' });
  link.loseNext(/"ok":true|replaced/);
  await reservation.leave();
  expect([link.cuts(), (await server.api.race(id)).standings]).toEqual([1, []]);
});

test('a ladder player is told the time for its first move, until it has moved', async () => {
  const { url, api } = await serveHere();
  const key = 'a key that is long enough';
  const entry = await enter(url, { ladder: true, name: 'Ada', key });
  onTestFinished(entry.close);
  const { value: race } = await entry.calls().next();
  const seat = await (await reserve(url, { race, token: key })).started;
  expect(seat.firstMoveBy).toBeGreaterThanOrEqual((await api.race(race)).startsAt + 10_000);
  expect(seat.firstMoveBy).toBeLessThan(seat.deadline);
  await seat.move(Object.keys(seat.start.around).find((way) => seat.start.around[way] !== 'wall'));
  expect(seat.firstMoveBy).toBeUndefined();
  await expect(api.leaveRace(race, key)).rejects.toMatchObject({ code: 'race_closed' });
});

test('a server tells its clock and its own limits', async () => {
  const { api } = await serveHere({ limits: { nameCharacters: 7 }, rateLimits: false });
  expect(await api.limits()).toMatchObject({ nameCharacters: 7, racesPerMinute: Number.MAX_SAFE_INTEGER });
  const before = Date.now();
  expect(Math.abs(await api.clockOffset())).toBeLessThanOrEqual(Date.now() - before);
});

test('the released option names `patienceMs` and `onLink` still work', async () => {
  const server = await serveHere();
  const heard = [];
  const onLink = (state, why) => heard.push([state, why?.code]);
  const reservation = await reserve(server.url, { name: 'Ada', patienceMs: 1, onLink });
  await server.close();
  await expect(reservation.finished).rejects.toMatchObject({ code: 'unavailable' });
  expect(heard).toEqual([
    ['connected', undefined],
    ['reconnecting', undefined],
    ['closed', 'unavailable'],
  ]);
});
