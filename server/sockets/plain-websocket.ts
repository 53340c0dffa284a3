import type { Server } from 'node:http';
import type { WebSocket } from 'ws';
import { CHANNELS_PATH } from '../../shared/protocol/channels.ts';
import type { PushType } from '../../shared/protocol/pushes.ts';
import { refuse } from '../../shared/protocol/refusal.ts';
import { parseRequest } from '../../shared/protocol/requests.ts';
import type { Transport } from '../arena/peer.ts';
import { parseObject } from '../parse-object.ts';
import { type ConnectionRegistry, PING_MS } from './connection-registry.ts';
import { encodeReplyFields } from './encode-reply.ts';
import { FairWebSocketServer } from './fair-web-socket-server.ts';
import { type Message, SMALL_BYTES } from './request-queue.ts';
import type { ShortTextWebSocket } from './short-text-web-socket.ts';

const GOING_AWAY = 1001;
const SKIMMED_BYTES = 200;
const AS_TEXT = { binary: false };

interface Envelope {
  readonly type?: unknown;
  readonly id?: unknown;
}

/** `/ws`: one JSON object a message. Returns how to close it. */
export function servePlainWebSocket(http: Server, connections: ConnectionRegistry): () => void {
  const server = new FairWebSocketServer({
    noServer: true,
    clientTracking: false,
    maxPayload: connections.maxBytesRead,
  });
  const sockets = new Map<string, WebSocket>();
  let lastId = 0;

  function send(socket: WebSocket | undefined, text: string | Buffer): void {
    if (socket && socket.bufferedAmount > connections.limits.backlogBytes) socket.terminate();
    else if (typeof text === 'string') socket?.send(text);
    else socket?.send(text, AS_TEXT);
  }

  const transport: Transport = {
    deliver(ids, type, json) {
      const text = pushText(type, json);
      // As bytes, a crowd shares one copy, and a long text counts in full towards the backlog.
      const message = ids.length === 1 && text.length <= SMALL_BYTES ? text : Buffer.from(text);
      for (const id of ids) send(sockets.get(id), message);
    },
  };

  function serve(socket: ShortTextWebSocket, address: string): void {
    const id = String(++lastId);
    const connection = connections.connect({
      id,
      address,
      transport,
      hangUp: () => socket.close(GOING_AWAY),
    });
    sockets.set(id, socket);
    const reply = (text: string): void => send(socket, text);
    socket.on('message', (data: Buffer) => connection.receive(messageOf(data, reply)));
    socket.onShortText = (text) => {
      connection.receive(messageOf(text, reply));
      return true;
    };
    socket.on('error', () => socket.terminate());
    // A ping needs no answer here, since a simple bot reads only when it expects a reply. It keeps proxies from closing
    // a quiet socket, and lets TCP find out that a peer has gone. Each has its own timer, so a crowd's are spread out.
    const pinging = setInterval(() => socket.ping(), 3 * PING_MS);
    socket.on('close', () => {
      clearInterval(pinging);
      sockets.delete(id);
      connections.disconnect(connection);
    });
  }

  http.on('upgrade', (request, stream, head) => {
    const [path = ''] = (request.url ?? '').split('?');
    if (path === '/ws')
      server.handleUpgrade(request, stream, head, (socket) => serve(socket, connections.addressOf(request)));
    else if (request.url !== CHANNELS_PATH && !path.startsWith('/socket.io/')) stream.destroy();
  });

  return () => {
    for (const socket of sockets.values()) socket.terminate();
  };
}

/** Every push has a field, so `type` can go in front of the first. */
export function pushText(type: PushType, json: string): string {
  return `{"type":"${type}",${json.slice(1)}`;
}

/** As a string, `data` must be ASCII, so that its length is its size. */
export function messageOf(data: Buffer | string, send: (text: string) => void): Message {
  let envelope: Envelope | undefined;
  return {
    bytes: data.length,
    parse() {
      envelope = parseObject(data.toString());
      return envelope ? parseRequest(envelope.type, envelope) : refuse('bad_message', 'A message is one JSON object.');
    },
    respond(reply) {
      const { id } = envelope ?? skimEnvelope(typeof data === 'string' ? Buffer.from(data) : data);
      send(`{"type":"reply",${idField(id)}${encodeReplyFields(reply)}}`);
    },
  };
}

function idField(id: unknown): string {
  if (Number.isInteger(id)) return `"id":${id},`;
  return id === undefined || typeof id === 'object' ? '' : `"id":${JSON.stringify(id)},`;
}

/** For a message that was not parsed: its id is found where clients put one, at either end. */
function skimEnvelope(data: Buffer): Envelope {
  const ends = `${data.subarray(0, SKIMMED_BYTES)} ${data.subarray(-SKIMMED_BYTES)}`;
  const [, number, text] = ends.match(/[{,]\s*"id"\s*:\s*(?:(\d+)|"([^"\\]*)")/) ?? [];
  return { id: number === undefined ? text : Number(number) };
}
