import type { Accepted, Reply } from '../../shared/protocol/replies.ts';
import { type Around, SQUARE_STATUSES, type SquareStatus } from '../../shared/rules/seen.ts';

const PLAIN_MOVE_FIELDS = ['ok', 'at', 'moves', 'around'].length;

/** There are only so many ways for four sides to look, so each is encoded once. */
const encodedArounds = Array<string | undefined>(SQUARE_STATUSES.length ** 4);

/** A reply's JSON without its braces. That of a plain move is spelt out, since `JSON.stringify` costs more than the move. */
export function encodeReplyFields(reply: Reply): string {
  const { at, moves, around } = reply as Partial<Accepted<'sense'>>;
  if (!at || !around || moves === undefined || Object.keys(reply).length !== PLAIN_MOVE_FIELDS)
    return JSON.stringify(reply).slice(1, -1);
  return `"ok":true,"at":{"x":${at.x},"y":${at.y}},"moves":${moves},"around":${encodeAround(around)}`;
}

function encodeAround(around: Around): string {
  const { north, south, west, east } = around;
  const kinds = SQUARE_STATUSES.length;
  const key = ((placeOf(north) * kinds + placeOf(south)) * kinds + placeOf(west)) * kinds + placeOf(east);
  encodedArounds[key] ??= JSON.stringify(around);
  return encodedArounds[key];
}

function placeOf(status: SquareStatus): number {
  return SQUARE_STATUSES.indexOf(status);
}
