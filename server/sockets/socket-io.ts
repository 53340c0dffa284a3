import type { Server as HttpServer } from 'node:http';
import { Server, type Socket } from 'socket.io';
import { parseRequest } from '../../shared/protocol/requests.ts';
import type { Carrier } from '../arena/peer.ts';
import type { Respond } from './connection.ts';
import { FairWebSocketServer } from './fair-web-socket-server.ts';
import { weighingParser } from './socket-io-parser.ts';
import { PING_MS, type Switchboard } from './switchboard.ts';

/** A client that polls can put any number of requests in one POST. This many times the limit is a flood. */
const FLOOD = 4;

/** Socket.IO on its default path: an event is a request, and its acknowledgement the reply. */
export function serveSocketIo(http: HttpServer, switchboard: Switchboard): Server {
  const io = new Server(http, {
    serveClient: false,
    // `/ws` shares the port.
    destroyUpgrade: false,
    wsEngine: FairWebSocketServer,
    parser: weighingParser(switchboard.limits.messageBytes),
    maxHttpBufferSize: switchboard.mostBytesRead,
    pingInterval: PING_MS,
    pingTimeout: 2 * PING_MS,
  });
  const carrier: Carrier = { deliver: (ids, type, body) => void io.local.to([...ids]).emit(type, body) };
  io.on('connection', (socket) => serve(socket, carrier, switchboard));
  return io;
}

function serve(socket: Socket, carrier: Carrier, switchboard: Switchboard): void {
  const { conn } = socket;
  const { limits } = switchboard;
  function cutOff(): void {
    // Socket.IO would wait for a closing handshake from a client that does not read, holding all that is unsent.
    Reflect.get(conn.transport, 'socket')?.terminate();
    conn.close(true);
  }
  const connection = switchboard.connect({
    id: socket.id,
    address: switchboard.addressOf(socket.request),
    carrier,
    // Closing the transport, not the socket, so that a plain socket.io-client connects again by itself.
    hangUp: () => void conn.close(),
  });

  let undispatched = 0;
  conn.on('data', () => {
    if (++undispatched > FLOOD * limits.unansweredMessages) cutOff();
  });

  // Socket.IO queues without end for a client that has stopped reading.
  let backlogBytes = 0;
  conn.on('flush', () => {
    backlogBytes = 0;
  });
  conn.on('packetCreate', ({ data }: { data?: string }) => {
    if (backlogBytes > limits.backlogBytes) cutOff();
    backlogBytes += data?.length ?? 0;
  });

  socket.onAny((type: unknown, bytes: number, ...args: unknown[]) => {
    undispatched = 0;
    const respond = typeof args.at(-1) === 'function' ? (args.pop() as Respond) : () => {};
    // A client in another language may send "no fields" as null.
    const fields = args[0] ?? undefined;
    connection.receive(switchboard.refuseIfLarge(bytes) ?? parseRequest(type, fields), bytes, respond);
  });
  socket.on('error', cutOff);
  socket.on('disconnect', () => switchboard.disconnect(connection));
}
