import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { makeZip } from '../../node/submissions/zip.ts';
import { classroom } from '../support/classroom.ts';
import { PROJECT } from '../support/cli.ts';
import { PATIENCE_MS } from '../support/patience.ts';

const starter = (file) => readFileSync(`${PROJECT}client/starters/${file}`, 'utf8');

test('every starter is found, built and played in the sandbox, and none counts as a copy', {
  timeout: 4 * PATIENCE_MS,
}, async () => {
  const mazes = [{ generate: { algorithm: 'braid', width: 15, height: 15 }, count: 2 }];
  const room = classroom({
    mazes,
    wrapper: 'bubblewrap',
    entrants: [{ lms: 'all.zip' }, { name: 'dfs', bot: 'dfs' }],
  });
  const files = {
    'maze-py/my work/-Solver.PY': starter('bot.py'),
    'maze-js/Bot (2).js': starter('bot.js'),
    'maze-ts/src/bot.ts': `import './extra.js';\n${starter('bot.ts')}`,
    'maze-ts/src/extra.ts': 'export enum Way { North }',
    'maze-java/bot.java': `package edu.maze;\n${starter('Bot.java')}`,
    'maze-cpp/hw/Bot.Cpp': starter('bot.cpp'),
    "maze-prolog/Ann's Agent.PL": starter('bot.pl'),
  };
  room.write('all.zip', await makeZip(Object.entries(files)));
  await room.hold();
  const { runs } = JSON.parse(room.read(`out/${room.results().mazes[0].replay}`));
  const house = runs.pop();
  expect(runs.map(({ status, steps }) => [status, steps])).toEqual(Array(6).fill(['finished', house.steps]));
  expect(room.results().entrants.flatMap(({ similar }) => similar)).toEqual([]);
});
