import { EventEmitter, once } from 'node:events';
import { io } from 'socket.io-client';
import { expect, onTestFinished } from 'vitest';
import WebSocket from 'ws';
import { PATIENCE_MS } from './patience.ts';

// biome-ignore lint/suspicious/noExplicitAny: these clients stand for outside programs, which have none of our types.
export type Json = any;

/** A bare client, with nothing of the SDK in it. */
export interface Client {
  ask(type: string, fields?: unknown): Promise<Json>;
  /** Every push so far. */
  pushes: { type: string; body: Json }[];
  /** The first push of a type, or a later one, when it has come. */
  pushed(type: string, place?: number): Promise<Json>;
  closed: Promise<unknown>;
  close(): void;
}

function client(ask: Client['ask'], closed: Promise<unknown>, close: () => void) {
  const pushes: Client['pushes'] = [];
  const arrivals = new EventEmitter().setMaxListeners(0);
  onTestFinished(close);
  async function pushed(type: string, place = 0) {
    const find = () => pushes.filter((push) => push.type === type)[place]?.body;
    const signal = AbortSignal.timeout(PATIENCE_MS);
    while (find() === undefined && !signal.aborted) await once(arrivals, 'push', { signal }).catch(() => {});
    expect(find(), `the ${type} push`).toBeDefined();
    return find();
  }
  function onPush(type: string, body: Json) {
    pushes.push({ type, body });
    arrivals.emit('push');
  }
  return { self: { ask, pushes, pushed, closed, close }, onPush };
}

export async function socketIo(url: string, transports = ['websocket']) {
  const socket = io(url, { transports, reconnection: false, forceNew: true });
  const { self, onPush } = client(
    (type, ...fields) => socket.emitWithAck(type, ...fields),
    new Promise((lost) => socket.once('disconnect', lost)),
    () => void socket.close(),
  );
  socket.onAny(onPush);
  await new Promise<void>((opened, failed) => socket.once('connect', opened).once('connect_error', failed));
  return { ...self, socket };
}

export async function plainWebSocket(url: string, options?: WebSocket.ClientOptions) {
  const socket = new WebSocket(`${url.replace('http', 'ws')}/ws`, options);
  const waiting = new Map<number, (reply: Json) => void>();
  let lastId = 0;
  const ask: Client['ask'] = (type, fields) =>
    new Promise((reply) => {
      waiting.set(++lastId, reply);
      socket.send(JSON.stringify({ ...(fields as object), type, id: lastId }));
    });
  const { self, onPush } = client(ask, new Promise((lost) => socket.once('close', lost)), () => socket.terminate());
  socket.on('error', () => {});
  socket.on('message', (data) => {
    const { type, ...body } = JSON.parse(String(data));
    const reply = type === 'reply' && waiting.get(body.id);
    // A reply's `id` is the request's.
    const { id, ...fields } = body;
    if (reply) reply(fields);
    else onPush(type, body);
    waiting.delete(id);
  });
  await once(socket, 'open');
  return { ...self, socket };
}

export type Connect = (url: string) => Promise<Client>;

export const TRANSPORTS: [string, Connect][] = [
  ['Socket.IO', (url) => socketIo(url)],
  ['Socket.IO by long polling', (url) => socketIo(url, ['polling'])],
  ['plain WebSocket', (url) => plainWebSocket(url)],
];

export function ok(reply: Json) {
  expect(reply).toMatchObject({ ok: true });
  return reply;
}

export function refusal(code: string) {
  return { ok: false, error: { code, message: expect.any(String) } };
}

export async function seated(url: string, race: string, name: string, connect: Connect = socketIo) {
  const player = await connect(url);
  return { ...player, token: ok(await player.ask('join', { race, name })).token as string };
}

/** One `move` for each letter. Gives the last reply. */
export async function moves(player: Client, steps: string) {
  const directions: Json = { N: 'north', S: 'south', W: 'west', E: 'east' };
  let reply: Json;
  for (const letter of steps) reply = ok(await player.ask('move', { dir: directions[letter] }));
  return reply;
}
