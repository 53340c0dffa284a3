import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { Router } from 'express';
import { orThrow } from '../../shared/protocol/refusal.ts';
import { lobbyQuerySchema, newRaceSchema } from '../../shared/protocol/routes.ts';
import type { Arena } from '../arena/arena.ts';
import { unknownRace } from '../arena/rooms.ts';
import { bodyOf, checkId, keyOf, queryOf, requiredKeyOf } from './request.ts';

export function raceRoutes({ races, throttle }: Arena): Router {
  return Router()
    .param('id', checkId(unknownRace))
    .get('/', async (request, response) => {
      response.json(await races.lobby(queryOf(request, lobbyQuerySchema)));
    })
    .post('/', async (request, response) => {
      const opened = (await throttle.spend(request.ip ?? '')) ?? (await races.open(bodyOf(request, newRaceSchema)));
      response.status(201).json(orThrow(opened));
    })
    .get('/:id', async (request, response) => {
      response.json(orThrow(await races.view(request.params.id, keyOf(request))));
    })
    .post('/:id/start', async (request, response) => {
      response.json(orThrow(await races.start(request.params.id, requiredKeyOf(request, "the host's"))));
    })
    .get('/:id/replay', async (request, response) => {
      const pieces = orThrow(await races.replay(request.params.id, keyOf(request)));
      await pipeline(Readable.from(pieces, { objectMode: false }), response.type('json'));
    });
}
