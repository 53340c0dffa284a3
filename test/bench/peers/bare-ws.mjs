import { WebSocketServer } from 'ws';
import { announce, replyTo } from './reply.mjs';

const server = new WebSocketServer({ port: 0, host: '127.0.0.1' }, () => announce(server));
server.on('connection', (socket) => {
  let moves = 0;
  socket.on('message', (data) => {
    socket.send(JSON.stringify({ type: 'reply', id: JSON.parse(data).id, ...replyTo(++moves) }));
  });
});
