import type { Maze } from '../maze.ts';
import { WAYS } from '../ways.ts';
import { Search, type Solution } from './search.ts';

/**
 * Recursive backtracking: north, south, west, east, and back to the caller when all four fail.
 * Each square remembers its caller, in place of a call stack that a long corridor would overflow.
 */
export function recursive(maze: Maze): Solution {
  const search = new Search(maze);
  for (let square = search.entrance; !search.isSolved; ) {
    let way = 0;
    while (way < WAYS && !search.canTry(square, way)) way++;
    if (way < WAYS) square = search.step(square, way);
    else if (square === search.entrance) break;
    else square = search.before(square);
  }
  return search.solution();
}
