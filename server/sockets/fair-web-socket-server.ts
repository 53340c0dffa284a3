import type { IncomingMessage } from 'node:http';
import type { Duplex } from 'node:stream';
import { type ServerOptions, type WebSocket, WebSocketServer } from 'ws';
import { SingleWriteWebSocket } from './single-write-web-socket.ts';

/** Takes one message from a connection in each turn of the event loop, so that a flood slows only its sender. */
export class FairWebSocketServer extends WebSocketServer {
  constructor(options: ServerOptions) {
    super({ ...options, allowSynchronousEvents: false, perMessageDeflate: false, WebSocket: SingleWriteWebSocket });
  }

  override handleUpgrade(
    request: IncomingMessage,
    stream: Duplex,
    head: Buffer,
    onOpen: (socket: WebSocket, request: IncomingMessage) => void,
  ): void {
    super.handleUpgrade(request, stream, head, (socket) => {
      reuseFragmentList(socket);
      onOpen(Object.assign(socket, { stream }), request);
    });
  }
}

/**
 * `ws` gathers each message in a list that it made after the last one, and then drops the list without emptying it.
 * For a slow sender that list is in V8's old space by then, so it keeps the message alive until a full collection.
 */
export function reuseFragmentList(socket: WebSocket): void {
  const { _receiver: receiver } = socket as { _receiver?: { _fragments?: Buffer[] } };
  const fragments = receiver?._fragments;
  if (!fragments) return;
  socket.on('message', () => {
    fragments.length = 0;
    receiver._fragments = fragments;
  });
}
