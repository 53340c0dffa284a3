import { type ServerOptions, WebSocketServer } from 'ws';

/** Takes one message from a connection in each turn of the event loop, so that a flood slows only its sender. */
export class FairWebSocketServer extends WebSocketServer {
  constructor(options: ServerOptions) {
    super({ ...options, allowSynchronousEvents: false });
  }
}
