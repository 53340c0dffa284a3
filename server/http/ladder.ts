import { Router } from 'express';
import { orThrow } from '../../shared/protocol/refusal.ts';
import { entrantNameSchema } from '../../shared/protocol/tournament-routes.ts';
import type { Arena } from '../arena/arena.ts';
import { queryOf } from './request.ts';

export function ladderRoutes({ ladder }: Arena): Router {
  return (
    Router()
      .get('/', async (_request, response) => {
        response.json({ standings: await ladder.standings() });
      })
      // The name is in the query, since one such as ".." cannot be part of a path.
      .get('/bot', async (request, response) => {
        response.json(orThrow(await ladder.bot(queryOf(request, entrantNameSchema).name)));
      })
  );
}
