import type { Maze } from '../maze.ts';
import { WAYS, wallFreeDistances } from '../ways.ts';
import { Search, type Solution, WaitingSides } from './search.ts';

/**
 * A*: tries the square with the least steps so far plus steps to go, were there no walls.
 * A step raises that sum by 0, 1 or 2, so three stacks in turn do the work of a heap, in constant time.
 */
export function astar(maze: Maze): Solution {
  const search = new Search(maze);
  const toGo = wallFreeDistances(maze);
  let [now, soon, later] = [new WaitingSides(maze), new WaitingSides(maze), new WaitingSides(maze)];
  const pushAround = (square: number): void => {
    for (let way = 0; way < WAYS; way++) {
      if (!search.canTry(square, way)) continue;
      const rise = 1 + (toGo[search.next(square, way)] ?? 0) - (toGo[square] ?? 0);
      if (rise === 0) now.push(square, way);
      else (rise === 1 ? soon : later).push(square, way);
    }
  };
  pushAround(search.entrance);
  while (!search.isSolved && !(now.isEmpty && soon.isEmpty && later.isEmpty)) {
    while (now.isEmpty) [now, soon, later] = [soon, later, now];
    now.pop();
    if (search.canTry(now.square, now.way)) pushAround(search.step(now.square, now.way));
  }
  return search.solution();
}
