import { on, once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import { FairWebSocketServer } from '../../../server/sockets/fair-web-socket-server.ts';

async function connectedPair(options = {}) {
  const server = new FairWebSocketServer({ ...options, port: 0, host: '127.0.0.1' });
  await once(server, 'listening');
  const client = new WebSocket(`ws://127.0.0.1:${server.address().port}`);
  const [[socket]] = await Promise.all([once(server, 'connection'), once(client, 'open')]);
  onTestFinished(() => {
    client.terminate();
    server.close();
  });
  return { socket, client };
}

test('text arrives whole and in order, at each size of header and in any alphabet', async () => {
  const { socket, client } = await connectedPair();
  const lengths = [0, 1, 125, 126, 127, 255, 256, 65_535, 65_536];
  const sent = lengths.flatMap((length) => ['a', 'é', '迷', '🐭'].map((letter) => letter.repeat(length)));
  const messages = on(client, 'message');
  for (const text of sent) socket.send(text);
  for (const text of sent) {
    const [data, isBinary] = (await messages.next()).value;
    expect([data.toString(), isBinary]).toEqual([text, false]);
  }
});

test('the sender hears that a message has gone, or that the socket was closing', async () => {
  const { socket } = await connectedPair();
  const send = () => new Promise((sent) => socket.send('hello', sent));
  expect(await send()).toBeFalsy();
  expect(await new Promise((sent) => socket.send('hello', undefined, sent))).toBeFalsy();
  socket.close();
  expect(await send()).toMatchObject({ message: expect.stringContaining('not open') });
});

test('no compression is agreed, since short text would overtake what is being compressed', async () => {
  const { socket, client } = await connectedPair({ perMessageDeflate: { threshold: 0 } });
  const messages = on(client, 'message');
  for (const text of ['é', 'e']) socket.send(text);
  for (const text of ['é', 'e']) expect(String((await messages.next()).value[0])).toBe(text);
});

test('messages that come in fragments arrive whole, and are all gathered in one list', async () => {
  const { socket, client } = await connectedPair();
  const list = socket._receiver._fragments;
  const messages = on(socket, 'message');
  for (const piece of ['ab', 'c.', 'd.', 'e', 'f', 'g.']) client.send(piece, { fin: piece.endsWith('.') });
  for (const text of ['abc.', 'd.', 'efg.']) expect(String((await messages.next()).value[0])).toBe(text);
  expect(list).toEqual([]);
  expect(socket._receiver._fragments).toBe(list);
});
