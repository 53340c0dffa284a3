// Bare connections to a server. Each has `ask(type, fields)`, `pushed(type)` for the next such push, and `close()`.
import { EventEmitter, once } from 'node:events';
import { io } from 'socket.io-client';
import WebSocket from 'ws';

export async function socketIo(url) {
  const socket = io(url, { transports: ['websocket'], reconnection: false, forceNew: true });
  await new Promise((opened, failed) => socket.once('connect', opened).once('connect_error', failed));
  return {
    ask: (type, fields = {}) => socket.emitWithAck(type, fields),
    pushed: (type) => new Promise((heard) => socket.once(type, heard)),
    close: () => socket.close(),
  };
}

export async function plainWebSocket(url) {
  const { socket, client, replied, pushes } = rawClient(`${url}/ws`, (id, type, fields) =>
    JSON.stringify({ type, id, ...fields }),
  );
  socket.on('message', (data) => {
    const message = JSON.parse(data);
    if (message.type === 'reply') replied(message.id, message);
    else pushes.emit(message.type, message);
  });
  await once(socket, 'open');
  return client;
}

/** Socket.IO's packets on a bare WebSocket: the same to the server, at a fraction of the cost to a crowd's process. */
export async function lightSocketIo(url) {
  const { socket, client, replied, pushes } = rawClient(
    `${url}/socket.io/?EIO=4&transport=websocket`,
    (id, type, fields) => `42${id}${JSON.stringify([type, fields])}`,
  );
  socket.on('message', (data) => {
    const packet = data.toString();
    const body = packet.indexOf('[');
    if (packet.startsWith('43')) replied(Number(packet.slice(2, body)), JSON.parse(packet.slice(body))[0]);
    else if (packet.startsWith('42')) {
      const type = packet.slice(body + 2, packet.indexOf('"', body + 2));
      if (pushes.listenerCount(type) > 0) pushes.emit(type, JSON.parse(packet.slice(body))[1]);
    } else if (packet.startsWith('40')) socket.emit('connect');
    else if (packet.startsWith('0')) socket.send('40');
    else if (packet === '2') socket.send('3');
  });
  await once(socket, 'connect');
  return client;
}

/** Nothing that it makes for a request outlasts the reply, since a crowd's full collections would count as waits. */
function rawClient(url, encode) {
  const socket = new WebSocket(url, { perMessageDeflate: false, skipUTF8Validation: true });
  socket.once('open', () => reuseFragmentList(socket));
  const pushes = new EventEmitter();
  // The first is for the id `firstId`. A Map would make a new table whenever it was emptied.
  const waiting = [];
  let [firstId, unanswered] = [1, 0];
  function replied(id, reply) {
    const answer = waiting[id - firstId];
    if (!answer) return;
    waiting[id - firstId] = undefined;
    if (--unanswered === 0) {
      firstId += waiting.length;
      waiting.length = 0;
    }
    answer(reply);
  }
  socket.on('close', () => {
    for (let id = firstId; unanswered > 0; id++) replied(id, { ok: false, error: { code: 'hung_up' } });
  });
  const client = {
    ask: (type, fields = {}) =>
      new Promise((reply) => {
        const id = firstId + waiting.push(reply) - 1;
        unanswered++;
        // As bytes, which `ws` sends in one write.
        socket.send(Buffer.from(encode(id, type, fields)), { binary: false });
      }),
    pushed: async (type) => (await once(pushes, type))[0],
    close: () => socket.terminate(),
  };
  return { socket, client, replied, pushes };
}

/** `ws` drops each message's list of fragments unemptied, and by then the list is too old for a minor collection. */
function reuseFragmentList(socket) {
  const fragments = socket._receiver._fragments;
  socket.on('message', () => {
    fragments.length = 0;
    socket._receiver._fragments = fragments;
  });
}
