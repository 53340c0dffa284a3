import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import library from '../../mazes/library.json' with { type: 'json' };
import { HOUSE_BOTS } from '../../shared/bots/index.ts';
import { distancesFrom, shortestLength, UNREACHABLE } from '../../shared/maze/distance.ts';
import { micromouseEnds } from '../../shared/maze/ends.ts';
import { readMaze } from '../../shared/maze/formats/index.ts';
import { indexOf, type Maze, squareAt } from '../../shared/maze/maze.ts';
import { DIRECTIONS, manhattan } from '../../shared/maze/square.ts';
import { orThrow } from '../../shared/protocol/refusal.ts';
import { PROJECT } from '../support/cli.ts';
import { houseRun } from '../support/house-run.ts';

function surveyOf(maze: Maze) {
  const distances = distancesFrom(maze, [maze.entrance]);
  const floor = [...distances.keys()].filter((index) => distances[index] !== UNREACHABLE);
  const openings = floor.map((index) => DIRECTIONS.filter((way) => maze.isOpen(squareAt(maze, index), way)).length);
  const nearestExit = maze.exits.toSorted((a, b) => manhattan(a, maze.entrance) - manhattan(b, maze.entrance))[0];
  const runs = Object.fromEntries([...HOUSE_BOTS.keys()].map((bot) => [bot, houseRun(bot, maze)]));
  return {
    maze,
    runs,
    marks: Object.values(runs).map(({ marks }) => marks),
    floor: floor.length,
    shortest: shortestLength(maze) ?? Number.NaN,
    loops: openings.reduce((total, sides) => total + sides, 0) / 2 - floor.length + 1,
    deadEnds: openings.filter((sides) => sides === 1).length,
    inTheOpen: openings.filter((sides) => sides === 4).length / floor.length,
    toExits: maze.exits.map((exit) => distances[indexOf(maze, exit)]),
    toNearestExit: distances[indexOf(maze, nearestExit)],
  };
}

type Survey = ReturnType<typeof surveyOf>;

const isContestMaze = ({ maze, runs }: Survey, side: number) =>
  JSON.stringify([maze.kind, maze.width, maze.height, maze.entrance, maze.exits]) ===
    JSON.stringify(['thin', side, side, ...Object.values(micromouseEnds(maze))]) &&
  runs['wall-follower'].status === 'resigned';

/** Each entry's reason, as something that can be measured. */
const REASONS: Record<string, (survey: Survey) => boolean> = {
  'first-steps': ({ floor, loops, marks }) => floor < 15 && loops === 0 && Math.min(...marks) > 0,
  spiral: ({ floor, shortest }) => floor === shortest + 1,
  'the-fork': ({ runs, shortest }) => runs['goal-dfs'].moves > shortest,
  'the-ring': ({ loops, runs, shortest }) => loops === 1 && Number(runs.dfs.pathLength) > shortest,
  'open-room': ({ maze, floor, runs }) => floor === maze.width * maze.height && runs.dfs.moves === floor - 1,
  'thin-walls': ({ maze }) => maze.kind === 'thin',
  'the-comb': ({ deadEnds, runs, shortest }) => deadEnds === 7 + 2 && runs.dfs.moves > 5 * shortest,
  pillars: ({ loops, deadEnds }) => loops > 20 && deadEnds === 0,
  'the-island': ({ runs }) => runs['wall-follower'].status === 'resigned',
  'so-near': ({ maze, shortest }) => manhattan(maze.entrance, maze.exits[0]) === 2 && shortest === 58,
  'three-doors': ({ toExits, toNearestExit }) => toExits.filter((steps) => steps < toNearestExit).length === 2,
  'false-promise': ({ runs }) => Math.min(runs['goal-dfs'].moves, runs['flood-fill'].moves) > 2 * runs.dfs.moves,
  'four-rooms': ({ inTheOpen, maze }) => inTheOpen > 0.4 && !maze.isFloor({ x: 8, y: 5 }),
  'the-vault': ({ toNearestExit, runs }) => toNearestExit === UNREACHABLE && runs['flood-fill'].status === 'finished',
  hedges: ({ loops, runs, shortest }) => loops === 0 && Object.values(runs).every((run) => run.pathLength === shortest),
  thicket: ({ loops, deadEnds, floor }) => loops === 0 && deadEnds > floor / 4,
  'the-braid': ({ loops, deadEnds }) => loops > 10 && deadEnds === 0,
  caverns: ({ inTheOpen }) => inTheOpen > 0.3,
  micromouse: (survey) => isContestMaze(survey, 16),
  'half-size': (survey) => isContestMaze(survey, 32),
  marathon: ({ maze, loops, marks }) => maze.width * maze.height > 10_000 && loops > 0 && Math.max(...marks) < 45,
};

test.each(library)('$id can be raced, and bears out its reason: $reason', ({ id, file }) => {
  const { maze } = orThrow(readMaze(readFileSync(`${PROJECT}mazes/${file}`, 'utf8')));
  const survey = surveyOf(maze);
  expect(survey.shortest).toBeGreaterThan(0);
  expect(survey).toSatisfy(REASONS[id]);
});

test('the library lists each of its files once', () => {
  expect([...library.map(({ file }) => file), 'library.json'].sort()).toEqual(readdirSync(`${PROJECT}mazes`).sort());
});
