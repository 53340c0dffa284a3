import { playHouseBot } from '../../shared/bots/house-bot.ts';
import { findHouseBot } from '../../shared/bots/index.ts';
import { shortestLength } from '../../shared/maze/distance.ts';
import type { Maze } from '../../shared/maze/maze.ts';
import { orThrow } from '../../shared/protocol/refusal.ts';
import { marksFor } from '../../shared/rules/marks.ts';
import { Run } from '../../shared/rules/run.ts';

/** A house bot's whole run. */
export function houseRun(bot: string, maze: Maze) {
  const run = new Run(maze);
  playHouseBot(orThrow(findHouseBot(bot)), run);
  return { ...run.outcome, steps: run.stepsAfter(0), marks: marksFor(run.outcome, shortestLength(maze) ?? 0) };
}
