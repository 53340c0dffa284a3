import type { Maze } from '../maze.ts';
import { WAYS } from '../ways.ts';
import { Search, type Solution } from './search.ts';

/** Breadth first: every square at one distance from the entrance before any at the next. */
export function bfs(maze: Maze): Solution {
  const search = new Search(maze);
  const queue = new Int32Array(maze.width * maze.height);
  queue[0] = search.entrance;
  for (let head = 0, tail = 1; head < tail && !search.isSolved; head++) {
    const square = queue[head] ?? 0;
    for (let way = 0; way < WAYS && !search.isSolved; way++) {
      if (search.canTry(square, way)) queue[tail++] = search.step(square, way);
    }
  }
  return search.solution();
}
