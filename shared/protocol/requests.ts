import { z } from 'zod';
import { DIRECTIONS } from '../maze/square.ts';
import { ACTION_SCHEMAS, type ActionType } from './action-schemas.ts';
import { parseWith } from './parse.ts';
import { rematchRequestSchema } from './race-routes.ts';
import { accept, type Result, refuse } from './refusal.ts';
import {
  countSchema,
  drawingShape,
  identifierSchema,
  listOf,
  nameSchema,
  rulesSchema,
  seqSchema,
  squareSchema,
  stepsSchema,
} from './schemas.ts';

const pathSchema = z.union([stepsSchema, listOf(squareSchema)], 'a path is a list of {x, y}, or steps such as "SEES"');

/** What a seated player may ask. */
const PLAY_SCHEMAS = {
  state: z.object({}),
  sense: z.object({}),
  move: z
    .object({ dir: z.enum(DIRECTIONS).optional(), x: z.int().optional(), y: z.int().optional(), seq: seqSchema })
    .refine(
      ({ dir, x, y }) => (dir === undefined ? x !== undefined && y !== undefined : x === undefined && y === undefined),
      'give either "dir" (north, south, west or east), or "x" and "y"',
    ),
  ...ACTION_SCHEMAS,
  visited: z.object({ from: countSchema }),
  exits: z.object({ from: countSchema }),
  draw: z.object({ path: pathSchema.optional(), from: countSchema.optional() }),
  exit: z.object({ path: pathSchema.optional() }),
  resign: z.object({ reason: z.string().max(300).optional() }),
  note: z.object(drawingShape),
};

const hostSchema = z.object({ race: identifierSchema, hostKey: identifierSchema });

/** What a race's host may ask, on any connection. */
const HOST_SCHEMAS = {
  start: hostSchema,
  remove: hostSchema.extend(nameSchema.shape),
  cancel: hostSchema,
  end: hostSchema,
};

export const REQUEST_SCHEMAS = {
  join: z
    .object({
      race: identifierSchema.optional(),
      name: z.string().optional(),
      token: identifierSchema.optional(),
      rules: rulesSchema.optional().describe('For a practice race.'),
    })
    .refine(
      ({ race, name, token }) => name !== undefined || (race !== undefined && token !== undefined),
      'give a "name", or a "race" and a "token" to come back',
    ),
  watch: z.object({ race: identifierSchema, hostKey: identifierSchema.optional(), maze: z.boolean().optional() }),
  enter: z
    .object({
      tournament: identifierSchema.optional(),
      ladder: z.literal(true).optional(),
      name: z.string().optional(),
      key: identifierSchema,
      rules: rulesSchema.optional().describe('Which ladder. The classic one unless given.'),
      label: z.string().optional().describe("This version of the bot. The ladder shows a bot's marks by label."),
      session: identifierSchema
        .optional()
        .describe(
          'Any text, new at each start of a ladder bot. Send it again after a lost connection to keep the run.',
        ),
    })
    .refine(
      ({ tournament, ladder, name }) => (ladder ? name !== undefined && !tournament : tournament !== undefined),
      'give a "tournament", or "ladder": true and a "name"',
    ),
  follow: z.object({
    path: z
      .string()
      .regex(/^[\x21-\x7e]{1,2000}$/, 'expected a path as in a URL, of at most 2000 characters')
      .describe('The path and query of a `GET` route, such as `/api/tournaments/ID`.'),
    key: identifierSchema.optional(),
  }),
  time: z.object({}),
  rename: nameSchema,
  leave: z.object({}),
  rematch: rematchRequestSchema,
  ...HOST_SCHEMAS,
  ...PLAY_SCHEMAS,
};

export type RequestType = keyof typeof REQUEST_SCHEMAS;
export type HostType = keyof typeof HOST_SCHEMAS;
export const ACTION_TYPES = Object.keys(ACTION_SCHEMAS) as ActionType[];
export type PlayType = keyof typeof PLAY_SCHEMAS;

type Fields<T extends RequestType> = z.output<(typeof REQUEST_SCHEMAS)[T]>;

export type RequestOf<T extends RequestType> = T extends RequestType
  ? { readonly type: T } & (string extends keyof Fields<T> ? unknown : Fields<T>)
  : never;
export type Request = RequestOf<RequestType>;
export type Action = RequestOf<ActionType>;
export type PlayRequest = RequestOf<PlayType>;

export function isRequestType(type: unknown): type is RequestType {
  return typeof type === 'string' && Object.hasOwn(REQUEST_SCHEMAS, type);
}

export function isPlayType(type: unknown): type is PlayType {
  return typeof type === 'string' && Object.hasOwn(PLAY_SCHEMAS, type);
}

export function isPlayRequest(request: Request): request is PlayRequest {
  return isPlayType(request.type);
}

/** Checks a request from outside. Fields that its type does not have are left out. */
export function parseRequest(type: unknown, fields: unknown = {}): Result<Request> {
  const plainMove = type === 'move' ? plainMoveIn(fields) : undefined;
  if (plainMove) return accept(plainMove);
  if (!isRequestType(type)) {
    return refuse('bad_message', `A request's type is one of: ${Object.keys(REQUEST_SCHEMAS).join(', ')}.`);
  }
  const parsed = parseWith<{ type?: RequestType }>(REQUEST_SCHEMAS[type] as z.ZodType<object>, fields, type);
  if (parsed.ok) parsed.value.type = type;
  return parsed as Result<Request>;
}

/** The usual move, read without its schema, which costs more than the move itself. */
function plainMoveIn(fields: unknown): RequestOf<'move'> | undefined {
  if (typeof fields !== 'object' || fields === null || Array.isArray(fields)) return undefined;
  const { dir, x, y, seq } = fields as RequestOf<'move'>;
  if (dir === undefined || !DIRECTIONS.includes(dir) || x !== undefined || y !== undefined) return undefined;
  if (seq === undefined) return { type: 'move', dir };
  return Number.isSafeInteger(seq) ? { type: 'move', dir, seq } : undefined;
}
