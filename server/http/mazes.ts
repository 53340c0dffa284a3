import { Router } from 'express';
import { orThrow, RefusedError, refuse } from '../../shared/protocol/refusal.ts';
import type { Arena } from '../arena/arena.ts';

export function libraryRoutes({ mazes }: Arena): Router {
  const read = new Map<string, string>();
  return Router()
    .get('/', async (_request, response) => {
      response.json({ mazes: await mazes.library() });
    })
    .get('/:id', async ({ params: { id } }, response) => {
      if (!(await mazes.library()).some((entry) => entry.id === id)) {
        throw new RefusedError(refuse('not_found', 'The library has no such maze. GET /api/mazes lists them.'));
      }
      const json = read.get(id) ?? orThrow(await mazes.prepare({ id })).row.json;
      read.set(id, json);
      response.type('json').send(json);
    });
}
