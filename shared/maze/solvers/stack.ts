import type { Maze } from '../maze.ts';
import { WAYS } from '../ways.ts';
import { Search, type Solution, WaitingSides } from './search.ts';

/** Pops a square, marks it, and pushes its untried neighbours: north, south, west, east. The last is tried first. */
export function stack(maze: Maze): Solution {
  const search = new Search(maze);
  const waiting = new WaitingSides(maze);
  const pushAround = (square: number): void => {
    for (let way = 0; way < WAYS; way++) if (search.canTry(square, way)) waiting.push(square, way);
  };
  pushAround(search.entrance);
  while (!search.isSolved && !waiting.isEmpty) {
    waiting.pop();
    if (search.canTry(waiting.square, waiting.way)) pushAround(search.step(waiting.square, waiting.way));
  }
  return search.solution();
}
