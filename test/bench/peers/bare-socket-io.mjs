import { createServer } from 'node:http';
import { Server } from 'socket.io';
import { announce, replyTo } from './reply.mjs';

const http = createServer();
new Server(http).on('connection', (socket) => {
  let moves = 0;
  socket.on('move', (_, reply) => reply(replyTo(++moves)));
});
http.listen(0, '127.0.0.1', () => announce(http));
