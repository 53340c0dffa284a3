// Colyseus at its cheapest: one room, a message for a message, and no shared state to patch.
import { createServer } from 'node:http';
import { Room, Server } from '@colyseus/core';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { announce, replyTo } from './reply.mjs';

class Race extends Room {
  onCreate() {
    this.onMessage('move', (client) => client.send('reply', replyTo(++client.userData.moves)));
  }

  onJoin(client) {
    client.userData = { moves: 0 };
  }
}

const http = createServer();
const server = new Server({ transport: new WebSocketTransport({ server: http }), greet: false });
server.define('race', Race);
await server.listen(0, '127.0.0.1');
announce(http);
