import type { Maze } from '../maze.ts';
import { astar } from './astar.ts';
import { bfs } from './bfs.ts';
import { recursive } from './recursive.ts';
import type { Solution } from './search.ts';
import { stack } from './stack.ts';

export type { Solution };

/** Unlike a house bot, a solver has the whole maze in view. */
export interface Solver {
  /** How it searches, in a few words. */
  readonly summary: string;
  solve(maze: Maze): Solution;
}

export const SOLVERS: ReadonlyMap<string, Solver> = new Map([
  ['recursive', { summary: 'depth first, by backtracking', solve: recursive }],
  ['stack', { summary: 'depth first, with a stack of squares to try', solve: stack }],
  ['bfs', { summary: 'breadth first; finds a shortest path', solve: bfs }],
  ['astar', { summary: 'A*, drawn toward the exit; finds a shortest path', solve: astar }],
]);
