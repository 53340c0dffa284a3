import type { Request, RequestParamHandler } from 'express';
import type { z } from 'zod';
import { parseWith } from '../../shared/protocol/parse.ts';
import { orThrow, type Refusal, RefusedError, refuse } from '../../shared/protocol/refusal.ts';
import { identifierSchema } from '../../shared/protocol/schemas.ts';

export function bodyOf<T>(request: Request, schema: z.ZodType<T>): T {
  return orThrow(parseWith(schema, request.body ?? {}, 'The body'));
}

export function queryOf<T>(request: Request, schema: z.ZodType<T>): T {
  return orThrow(parseWith(schema, request.query, 'The query'));
}

export function keyOf(request: Request): string | undefined {
  return request.get('authorization')?.match(/^Bearer +(\S.*)$/i)?.[1];
}

export function requiredKeyOf(request: Request, whose: string): string {
  const key = keyOf(request);
  if (key) return key;
  throw new RefusedError(refuse('unauthorized', `This needs ${whose} key, as "Authorization: Bearer KEY".`));
}

/** An id that none could have, such as one with a NUL in it, never reaches the database. */
export function checkId(unknown: () => Refusal): RequestParamHandler {
  return (_request, _response, next, id) =>
    next(identifierSchema.safeParse(id).success ? undefined : new RefusedError(unknown()));
}
