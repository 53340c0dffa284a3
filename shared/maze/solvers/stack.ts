import type { Maze } from '../maze.ts';
import { bestFirst } from './best-first.ts';
import type { Solution } from './search.ts';

/**
 * Pops a square, marks it, and pushes its untried neighbours: north, south, west, east.
 * Where no step counts as a detour, the queue is a plain stack.
 */
export function stack(maze: Maze): Solution {
  return bestFirst(maze, () => 0);
}
