import { expect, test, vi } from 'vitest';
import { PlayerSession } from '../../../server/arena/players/player-session.ts';
import { plainWebSocket, refusal, socketIo } from '../../support/clients.ts';
import { SAMPLE } from '../../support/mazes.ts';
import { serveHere } from '../../support/server.ts';

test('on /ws, what is not a request gets a reply in its turn, and an id is optional', async () => {
  const { player } = await (await serveHere()).solo(SAMPLE, {}, plainWebSocket);
  const sent = [
    '{"type":"move","dir":"south"}',
    '{"type": "move"',
    'null',
    '[]',
    Buffer.of(0xff),
    '{"type":"state","id":"a\\"b"}',
  ];
  for (const message of sent) player.socket.send(message);
  await player.pushed('reply', sent.length - 1);
  expect(player.pushes.slice(1).map(({ body }) => body)).toMatchObject([
    { ok: true, moves: 1 },
    ...Array(4).fill(refusal('bad_message')),
    { ok: true, id: 'a"b', moves: 1 },
  ]);
});

test('on Socket.IO, a request needs neither a payload nor a callback', async () => {
  const { player } = await (await serveHere()).solo(SAMPLE);
  player.socket.emit('sense');
  player.socket.emit('move', { dir: 'south' });
  expect(await player.socket.emitWithAck('state')).toMatchObject({ ok: true, moves: 1 });
  expect(await player.socket.emitWithAck('state', null)).toMatchObject({ ok: true, moves: 1 });
});

test.each([[7], ['south'], [[]], [Buffer.from('south')]])(
  'on Socket.IO, the payload %j is a bad message',
  async (payload) => {
    const { player } = await (await serveHere()).solo(SAMPLE);
    expect(await player.ask('move', payload)).toEqual(refusal('bad_message'));
  },
);

test("Socket.IO's default client, which begins by polling, is upgraded beside /ws", async () => {
  const server = await serveHere();
  const { socket } = await socketIo(server.url, ['polling', 'websocket']);
  await expect.poll(() => socket.io.engine.transport.name).toBe('websocket');
  expect(await socket.emitWithAck('time')).toMatchObject({ ok: true });
});

test('on Socket.IO, a client that asks one thing at a time and never reads is hung up on', async () => {
  const server = await serveHere({ limits: { backlogBytes: 100_000 } });
  const { player } = await server.solo(`E${' '.repeat(2000)}X\n`);
  expect(await player.ask('walk', { steps: 'E'.repeat(2000) })).toMatchObject({ moves: 2000 });
  const connections = async () => (await server.metrics.getSingleMetric('mazerace_connections').get()).values[0].value;
  player.socket.io.engine.transport.ws.pause();
  for (let asked = 0; (await connections()) > 0; asked++) {
    expect(asked, 'lists of 2,000 squares').toBeLessThan(1000);
    player.socket.emit('visited', { from: 0 }, () => {});
    // A round trip, so that each request comes alone.
    await server.api.limits();
  }
});

test.each([
  ['Socket.IO', socketIo],
  ['/ws', plainWebSocket],
])('on %s, a message far past the limit is never read, and the seat is kept', async (_, connect) => {
  const server = await serveHere({ limits: { messageBytes: 2000 } });
  const { race, player } = await server.solo(SAMPLE, {}, connect);
  player.ask('note', { text: 'x'.repeat(20_000) }).catch(() => {});
  await player.closed;
  expect(await (await connect(server.url)).ask('join', { race: race.id, token: player.token })).toMatchObject({
    ok: true,
  });
});

test('a client that polls is cut off for a flood in one POST', async () => {
  const { socket, closed } = await socketIo((await serveHere({ limits: { unansweredMessages: 4 } })).url, ['polling']);
  for (let sent = 0; sent < 100; sent++) socket.emit('sense');
  expect(await closed).toMatch(/transport/);
});

test.each([
  ['/ws', plainWebSocket],
  ['Socket.IO', socketIo],
])('on %s, a lone move takes the way without promises', async (_, connect) => {
  const { player } = await (await serveHere()).solo(SAMPLE, {}, connect);
  const ask = vi.spyOn(PlayerSession.prototype, 'ask');
  expect(await player.ask('move', { dir: 'south' })).toMatchObject({ ok: true, moves: 1 });
  await player.ask('sense');
  expect(ask.mock.calls).toEqual([[{ type: 'sense' }]]);
});
