import type { IncomingMessage } from 'node:http';
import type { Duplex } from 'node:stream';
import { type ServerOptions, WebSocketServer } from 'ws';
import { ShortTextWebSocket } from './short-text-web-socket.ts';

/** Takes one message from a connection in each turn of the event loop, so that a flood slows only its sender. */
export class FairWebSocketServer extends WebSocketServer {
  constructor(options: ServerOptions) {
    super({ ...options, allowSynchronousEvents: false, perMessageDeflate: false, WebSocket: ShortTextWebSocket });
  }

  override handleUpgrade(
    request: IncomingMessage,
    stream: Duplex,
    head: Buffer,
    onOpen: (socket: ShortTextWebSocket, request: IncomingMessage) => void,
  ): void {
    super.handleUpgrade(request, stream, head, (opened) => {
      const socket = opened as ShortTextWebSocket;
      socket.useStream(stream);
      onOpen(socket, request);
    });
  }
}
