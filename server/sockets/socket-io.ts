import type { Server as HttpServer } from 'node:http';
import { Server, type Socket } from 'socket.io';
import { parseRequest } from '../../shared/protocol/requests.ts';
import type { Carrier } from '../arena/peer.ts';
import type { Respond } from './connection.ts';
import { type Pausable, PING_MS, rest, type Switchboard } from './switchboard.ts';

/** Until a connection has sent a packet larger than this, its requests are not weighed one by one. */
const SMALL_BYTES = 1024;

/** Socket.IO on its default path: an event is a request, and its acknowledgement the reply. */
export function serveSocketIo(http: HttpServer, switchboard: Switchboard): Server {
  const io = new Server(http, {
    serveClient: false,
    // `/ws` shares the port.
    destroyUpgrade: false,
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
  // Socket.IO keeps the WebSocket to itself, and there is none while a client is polling.
  const webSocket = (): (Pausable & { terminate(): void }) | undefined => Reflect.get(conn.transport, 'socket');
  const connection = switchboard.connect({
    id: socket.id,
    address: switchboard.addressOf(socket.request),
    carrier,
    rest() {
      const pausable = webSocket();
      if (pausable) rest(pausable);
    },
    // Closing the transport, not the socket, so that a plain socket.io-client connects again by itself.
    hangUp: () => void conn.close(),
  });

  let hasSentLarge = false;
  conn.on('data', (data: string | Buffer) => {
    hasSentLarge ||= data.length > SMALL_BYTES;
  });

  // Socket.IO queues without end for a client that has stopped reading.
  let backlogBytes = 0;
  conn.on('flush', () => {
    backlogBytes = 0;
  });
  conn.on('packetCreate', ({ data }: { data?: string }) => {
    if (backlogBytes > switchboard.limits.backlogBytes) {
      webSocket()?.terminate();
      conn.close(true);
    }
    backlogBytes += data?.length ?? 0;
  });

  socket.onAny((type: unknown, ...args: unknown[]) => {
    const respond = typeof args.at(-1) === 'function' ? (args.pop() as Respond) : () => {};
    // A client in another language may send "no fields" as null.
    const fields = args[0] ?? undefined;
    const bytes = hasSentLarge ? weigh(fields) : 0;
    connection.receive(switchboard.refuseIfLarge(bytes) ?? parseRequest(type, fields), bytes, respond);
  });
  socket.on('error', () => conn.close(true));
  socket.on('disconnect', () => switchboard.disconnect(connection));
}

function weigh(fields: unknown): number {
  try {
    return Buffer.byteLength(JSON.stringify(fields ?? {}));
  } catch {
    // Nested too deeply to be written out again.
    return Infinity;
  }
}
