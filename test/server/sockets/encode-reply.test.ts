import { expect, test } from 'vitest';
import { encodeReplyFields } from '../../../server/sockets/encode-reply.ts';
import { readMaze } from '../../../shared/maze/formats/index.ts';
import { answer } from '../../../shared/rules/controller.ts';
import { RULES_NAMES } from '../../../shared/rules/index.ts';
import { Run } from '../../../shared/rules/run.ts';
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
