import type { Server as HttpServer } from 'node:http';
import type { CorsOptions } from 'cors';
import { Server, type Socket } from 'socket.io';
import type { Limits } from '../../shared/protocol/limits.ts';
import type { Result } from '../../shared/protocol/refusal.ts';
import { parseRequest, type Request } from '../../shared/protocol/requests.ts';
import type { Transport } from '../arena/peer.ts';
import { parseObject } from '../parse-object.ts';
import type { Connection } from './connection.ts';
import { type ConnectionRegistry, PING_MS } from './connection-registry.ts';
import { encodeReplyFields } from './encode-reply.ts';
import { FairWebSocketServer } from './fair-web-socket-server.ts';
import type { Respond } from './request-queue.ts';
import type { ShortTextWebSocket } from './short-text-web-socket.ts';
import { type MeasuredEvent, PARSER } from './socket-io-parser.ts';

/** A client that polls can put any number of requests in one POST. This many times the limit is a flood. */
const FLOOD_FACTOR = 4;
/** A message of Engine.IO (4) that holds an event (2) and the id of its acknowledgement (3). */
const EVENT_WITH_ID = /^42(\d{1,15})\[/;

/** The connection under a socket, by WebSocket or by polling. */
type Conn = Socket['conn'];

/** Socket.IO on its default path: an event is a request, and its acknowledgement the reply. */
export function serveSocketIo(http: HttpServer, connections: ConnectionRegistry, cors: CorsOptions): Server {
  const io = new Server(http, {
    serveClient: false,
    cors,
    // `/ws` shares the port.
    destroyUpgrade: false,
    wsEngine: FairWebSocketServer,
    parser: PARSER,
    maxHttpBufferSize: connections.maxBytesRead,
    pingInterval: PING_MS,
    pingTimeout: 2 * PING_MS,
  });
  const transport: Transport = {
    deliver(ids, type, json) {
      // A broadcast copies the text into a buffer for all to share. Many such buffers set off full garbage collections.
      const audience = ids.length === 1 ? io.sockets.sockets.get(ids[0] as string) : io.local.to([...ids]);
      audience?.emit(type, json);
    },
  };
  io.engine.on('connection', (conn: Conn) => keepWithinLimits(conn, connections.limits));
  io.on('connection', (socket) => serve(socket, transport, connections));
  return io;
}

function serve(socket: Socket, transport: Transport, connections: ConnectionRegistry): void {
  const connection = connections.connect({
    id: socket.id,
    address: connections.addressOf(socket.request),
    transport,
    // Closing the transport, not the socket, so that a plain socket.io-client connects again by itself.
    hangUp: () => void socket.conn.close(),
  });
  socket.onAny((name: unknown, { bytes, json }: MeasuredEvent, ...args: unknown[]) => {
    const respond = typeof args.at(-1) === 'function' ? (args.pop() as Respond) : () => {};
    const parse = (): Result<Request> => requestOf(json === undefined ? [name, args[0]] : parseObject(json));
    connection.receive({ bytes, parse, respond });
  });
  const useWebSocket = (): void => takeShortRequests(socket, connection);
  useWebSocket();
  socket.conn.on('upgrade', useWebSocket);
  socket.on('error', () => cutOff(socket.conn));
  socket.on('disconnect', () => {
    socket.conn.off('upgrade', useWebSocket);
    connections.disconnect(connection);
  });
}

function requestOf(event: object | undefined): Result<Request> {
  const [type, fields] = (event ?? []) as unknown[];
  // A client in another language may send "no fields" as null.
  return parseRequest(type, fields ?? undefined);
}

/** Takes requests straight from the WebSocket, since Socket.IO's layers cost more than a move does. */
function takeShortRequests(socket: Socket, connection: Connection): void {
  const webSocket = webSocketOf(socket.conn);
  if (!webSocket) return;
  const { conn } = socket;
  webSocket.onShortText = (text) => {
    const id = socket.connected ? EVENT_WITH_ID.exec(text)?.[1] : undefined;
    if (id === undefined) return false;
    connection.receive({
      bytes: text.length - 1,
      parse: () => requestOf(parseObject(text.slice(2 + id.length))),
      respond(reply) {
        const acknowledgement = `3${id}[{${encodeReplyFields(reply)}}]`;
        // It must not overtake a push, nor escape the limit on what is unsent.
        const isClear = conn.transport.writable && webSocket.bufferedAmount === 0;
        if (isClear) webSocket.send(`4${acknowledgement}`);
        else conn.write(acknowledgement);
      },
    });
    return true;
  };
}

/** None while the client polls. */
function webSocketOf(conn: Conn): ShortTextWebSocket | undefined {
  return Reflect.get(conn.transport, 'socket');
}

/** Socket.IO queues without end for a client that has stopped reading, and takes a POST's requests all at once. */
function keepWithinLimits(conn: Conn, limits: Limits): void {
  let backlogBytes = 0;
  conn.on('flush', () => {
    backlogBytes = 0;
  });
  conn.on('packetCreate', ({ data }: { data?: string }) => {
    if (backlogBytes > limits.backlogBytes) cutOff(conn);
    backlogBytes += data?.length ?? 0;
  });

  let inThisPost = 0;
  conn.on('data', () => {
    if (conn.transport.name !== 'polling') return;
    if (inThisPost === 0) process.nextTick(() => (inThisPost = 0));
    if (++inThisPost > FLOOD_FACTOR * limits.unansweredMessages) cutOff(conn);
  });
}

function cutOff(conn: Conn): void {
  // Socket.IO would wait for a closing handshake from a client that does not read, holding all that is unsent.
  webSocketOf(conn)?.terminate();
  conn.close(true);
}
