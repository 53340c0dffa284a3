import type { Accepted, Reply } from '../../shared/protocol/replies.ts';

const PLAIN_MOVE_FIELDS = ['ok', 'at', 'moves', 'around'].length;

/** A reply's JSON without its braces. That of a plain move is spelt out, since `JSON.stringify` costs more than the move. */
export function encodeReplyFields(reply: Reply): string {
  const { at, moves, around } = reply as Partial<Accepted<'sense'>>;
  if (!at || !around || moves === undefined || Object.keys(reply).length !== PLAIN_MOVE_FIELDS)
    return JSON.stringify(reply).slice(1, -1);
  const { north, south, west, east } = around;
  return `"ok":true,"at":{"x":${at.x},"y":${at.y}},"moves":${moves},"around":{"north":"${north}","south":"${south}","west":"${west}","east":"${east}"}`;
}
