import type { Ends } from '../ends.ts';
import { indexOf, type Maze } from '../maze.ts';
import { sameSquare } from '../square.ts';

/** The order of the exits means nothing. */
export function hasEnds(maze: Maze, ends: Ends): boolean {
  const exitsOf = ({ exits }: Ends): string =>
    Int32Array.from(exits, (exit) => indexOf(maze, exit))
      .sort()
      .join();
  return sameSquare(maze.entrance, ends.entrance) && exitsOf(maze) === exitsOf(ends);
}

export function isSameMaze(one: Maze, other: Maze): boolean {
  if (one.kind !== other.kind || one.width !== other.width || one.height !== other.height) return false;
  const [cells, otherCells] = [one.toSetup().cells, other.toSetup().cells];
  return hasEnds(one, other) && cells.every((cell, index) => cell === otherCells[index]);
}
