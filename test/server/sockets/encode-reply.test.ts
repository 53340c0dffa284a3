import { expect, test } from 'vitest';
import { encodeReplyFields } from '../../../server/sockets/encode-reply.ts';
import { readMaze } from '../../../shared/maze/formats/index.ts';
import { answer } from '../../../shared/rules/controller.ts';
import { RULES_NAMES } from '../../../shared/rules/index.ts';
import { Run } from '../../../shared/rules/run.ts';
import { SQUARE_STATUSES } from '../../../shared/rules/seen.ts';
import { SAMPLE } from '../../support/mazes.ts';

const REQUESTS = [
  { type: 'sense' },
  { type: 'move', dir: 'north' },
  { type: 'move', dir: 'south' },
  { type: 'state' },
  { type: 'walk', steps: 'E' },
  { type: 'resign' },
  { type: 'sense' },
];

test.each(RULES_NAMES)('every reply is encoded just as JSON.stringify would, under the %s rules', (rules) => {
  const run = new Run(readMaze(SAMPLE).value.maze, { rules });
  for (const reply of REQUESTS.map((request) => answer(run, request)))
    expect(`{${encodeReplyFields(reply)}}`).toBe(JSON.stringify(reply));
});

test('no view of the four sides is taken for another', () => {
  const pairs = SQUARE_STATUSES.flatMap((first) => SQUARE_STATUSES.map((second) => [first, second]));
  const replies = pairs.flatMap(([north, south]) =>
    pairs.map(([west, east]) => ({ ok: true, at: { x: 1, y: 2 }, moves: 3, around: { north, south, west, east } })),
  );
  expect(replies.map((reply) => `{${encodeReplyFields(reply)}}`)).toEqual(
    replies.map((reply) => JSON.stringify(reply)),
  );
});
