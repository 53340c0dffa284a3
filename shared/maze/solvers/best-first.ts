import type { Maze } from '../maze.ts';
import { SideQueue } from '../side-queue.ts';
import { WAYS } from '../ways.ts';
import { Search, type Solution } from './search.ts';

/** Tries a square, queues its untried neighbours by what each adds to the detour, and goes on with the best. */
export function bestFirst(maze: Maze, rise: (square: number, next: number) => number): Solution {
  const search = new Search(maze);
  const waiting = new SideQueue();
  const pushAround = (square: number): void => {
    for (let way = 0; way < WAYS; way++) {
      if (search.canTry(square, way)) waiting.push(square, way, rise(square, search.next(square, way)));
    }
  };
  pushAround(search.entrance);
  while (!search.isSolved && waiting.pop()) {
    if (search.canTry(waiting.square, waiting.way)) pushAround(search.step(waiting.square, waiting.way));
  }
  return search.solution();
}
