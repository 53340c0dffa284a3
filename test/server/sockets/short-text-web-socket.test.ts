import { on, once } from 'node:events';
import { closeSync, openSync, readFileSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { Sender, WebSocket } from 'ws';
import { FairWebSocketServer } from '../../../server/sockets/fair-web-socket-server.ts';
import { scratchFile } from '../../support/scratch.ts';

const LONG_THEN_SHORT = ['left to ws'.repeat(3000), 'é'];

async function connectedPair(options = {}) {
  const server = new FairWebSocketServer({ ...options, port: 0, host: '127.0.0.1' });
  await once(server, 'listening');
  const client = new WebSocket(`ws://127.0.0.1:${server.address().port}`);
  const [[socket, request]] = await Promise.all([once(server, 'connection'), once(client, 'open')]);
  onTestFinished(() => {
    client.terminate();
    server.close();
  });
  return { socket, client, stream: request.socket };
}

test('text arrives whole and in order, at each size of header and in any alphabet', async () => {
  const { socket, client } = await connectedPair();
  const lengths = [0, 1, 42, 63, 125, 126, 127, 255, 256, 21_845, 21_846, 65_535, 65_536];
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
  for (const text of LONG_THEN_SHORT) socket.send(text);
  for (const text of LONG_THEN_SHORT) expect(String((await messages.next()).value[0])).toBe(text);
});

test('a reader that falls behind still gets every message whole and in order', async () => {
  const { socket, client } = await connectedPair();
  const messages = on(client, 'message');
  const sent = [];
  // The client is in this process, so it reads nothing until the loop is over.
  while (socket.bufferedAmount < 200_000) socket.send(sent[sent.push(String(sent.length).padEnd(20_001, '迷')) - 1]);
  for (const text of sent) expect(String((await messages.next()).value[0])).toBe(text);
});

test('short text does not overtake what waits in the stream', async () => {
  const { socket, client, stream } = await connectedPair();
  const messages = on(client, 'message');
  stream.cork();
  const sent = [...LONG_THEN_SHORT, 'and another'];
  for (const text of sent) socket.send(text);
  stream.uncork();
  for (const text of sent) expect(String((await messages.next()).value[0])).toBe(text);
});

test('text for a socket that was just destroyed does not go to the file that got its descriptor', async () => {
  const { socket, stream } = await connectedPair();
  const { fd } = stream._handle;
  const path = scratchFile('');
  stream.destroy();
  // The system gives out the lowest free number.
  const opened = [openSync(path, 'a')];
  while (opened.at(-1) < fd) opened.push(openSync(path, 'a'));
  socket.send('astray');
  for (const file of opened) closeSync(file);
  expect(readFileSync(path, 'utf8')).toBe('');
});

function frameOf(data, { opcode = 1, fin = true, mask = true } = {}) {
  return Buffer.concat(Sender.frame(Buffer.from(data), { opcode, fin, mask, readOnly: true, rsv1: false }));
}

/** Sends raw bytes, and waits until the server has read them, so that the next ones come in a read of their own. */
async function feed({ client, stream }, bytes) {
  const total = stream.bytesRead + bytes.length;
  client._socket.write(bytes);
  do await setImmediate();
  while (stream.bytesRead < total && !stream.destroyed);
}

/** Feeds a server these reads, and gives what it got and how many messages it read itself. */
async function read(chunks, takes = () => true) {
  const pair = await connectedPair();
  const { socket } = pair;
  const got = { texts: [], taken: 0, error: undefined };
  socket.onShortText = (text) => takes(text) && Boolean(got.texts.push(text) && ++got.taken);
  socket.on('message', (data) => got.texts.push(String(data))).on('error', ({ code }) => (got.error = code));
  await setImmediate();
  for (const chunk of chunks) await feed(pair, chunk);
  while (socket._receiver.writableLength > 0 && !got.error) await setImmediate();
  return got;
}

test('only short ASCII text that comes alone is read directly, and what is not taken is still a message', async () => {
  const texts = ['', 'a', 'b'.repeat(125), 'c'.repeat(126), 'd'.repeat(1016), 'e'.repeat(1017), 'é', 'declined'];
  const frames = texts.map((text) => frameOf(text));
  expect(await read(frames, (text) => text !== 'declined')).toEqual({ texts, taken: 5 });
});

test('a frame that breaks the protocol is left to ws, which refuses it', async () => {
  expect(await read([frameOf('not masked', { mask: false })])).toMatchObject({
    texts: [],
    error: 'WS_ERR_EXPECTED_MASK',
  });
  expect(await read([frameOf([0xff])])).toMatchObject({ texts: [], error: 'WS_ERR_INVALID_UTF8' });
  expect(await read([frameOf('a', { fin: false }), frameOf('b')])).toMatchObject({
    texts: [],
    error: 'WS_ERR_INVALID_OPCODE',
  });
});

test('bytes inside a message are never read as a frame of their own', async () => {
  const inner = frameOf('inner');
  const header = Buffer.of(0x82, 0x80 | inner.length, 0, 0, 0, 0);
  expect(await read([frameOf('before'), header, inner])).toEqual({ texts: ['before', String(inner)], taken: 1 });
});

test("half a message holds only its own bytes, and outlasts another socket's read", async () => {
  const [ada, bob] = [await connectedPair(), await connectedPair()];
  const message = once(ada.socket, 'message');
  const frame = frameOf('from Ada');
  await feed(ada, frame.subarray(0, -1));
  expect(ada.socket._receiver._buffers[0].buffer.byteLength).toBe(frame.length - 1);
  await feed(bob, frameOf('from Bob'));
  await feed(ada, frame.subarray(-1));
  expect(String((await message)[0])).toBe('from Ada');
});

test('a flood is read no faster than it is dealt with, and arrives whole and in order', async () => {
  const { socket, client, stream } = await connectedPair();
  const sent = Array.from({ length: 2000 }, (_, place) => String(place).padEnd(1000, '.'));
  const frames = sent.map((text) => frameOf(text));
  const got = { texts: [], mostHeld: 0 };
  const bytesBefore = stream.bytesRead;
  socket.on('message', (data) => {
    got.mostHeld = Math.max(got.mostHeld, stream.bytesRead - bytesBefore - got.texts.length * frames[0].length);
    got.texts.push(String(data));
  });
  client._socket.write(Buffer.concat(frames));
  await expect.poll(() => got.texts.length).toBe(sent.length);
  expect(got.texts).toEqual(sent);
  expect(got.mostHeld).toBeLessThan(500_000);
});

test('messages arrive whole and in order, however they are fragmented and cut into reads', async () => {
  const message = fc.record({
    text: fc.oneof(fc.string({ maxLength: 300, size: 'max' }), fc.string({ unit: 'grapheme' })),
    isFragmented: fc.boolean(),
    cut: fc.oneof(fc.constant(0), fc.nat(20)),
    joinsEarlier: fc.boolean(),
  });
  await fc.assert(
    fc.asyncProperty(fc.array(message), async (messages) => {
      const chunks = [];
      for (const { text, isFragmented, cut, joinsEarlier } of messages) {
        const frames = isFragmented
          ? [frameOf('', { fin: false }), frameOf('', { opcode: 9 }), frameOf(text, { opcode: 0 })]
          : [frameOf(text)];
        const [first, ...rest] = frames
          .flatMap((frame) => [frame.subarray(0, cut), frame.subarray(cut)])
          .filter(({ length }) => length > 0);
        chunks.push(joinsEarlier && chunks.length > 0 ? Buffer.concat([chunks.pop(), first]) : first, ...rest);
      }
      expect((await read(chunks)).texts).toEqual(messages.map(({ text }) => text));
    }),
    { numRuns: 50 },
  );
});
