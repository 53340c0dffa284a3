// boardgame.io with its default store, which is in memory.
import { Server } from 'boardgame.io/dist/cjs/server.js';
import { race } from './boardgame-rules.mjs';
import { announce } from './reply.mjs';

// `port` is handed to `listen` as it is, which is the only way to name a host.
const { appServer } = await Server({ games: [race], origins: [] }).run({ port: { port: 0, host: '127.0.0.1' } });
announce(appServer);
