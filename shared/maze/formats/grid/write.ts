import { accept, type Refusal, type Result, refuse } from '../../../protocol/refusal.ts';
import { cornerEnds } from '../../ends.ts';
import { indexOf, type Maze } from '../../maze.ts';
import { formatSquare, sameSquare } from '../../square.ts';
import { hasEnds } from '../same-maze.ts';

export function writeRaw(maze: Maze): Result<string> {
  return refuseSharedEnd(maze, 'raw') ?? accept(gridOf(maze, 'W EX'));
}

export function writeStars(maze: Maze): Result<string> {
  return refuseSharedEnd(maze, 'stars') ?? accept(`${maze.height} ${maze.width}\n${gridOf(maze, '* sf')}`);
}

export function writeBinary(maze: Maze): Result<string> {
  const corners = cornerEnds(maze);
  if (hasEnds(maze, corners)) return accept(`${maze.height}\n${maze.width}\n${gridOf(maze, '0111')}`);
  const ends = [corners.entrance, ...corners.exits].map(formatSquare).join(' to ');
  return refuse('bad_maze', `The binary format has no marks: it always leads from ${ends}, and this maze does not.`);
}

export function refuseSharedEnd({ entrance, exits }: Maze, format: string): Refusal | undefined {
  if (!exits.some((exit) => sameSquare(exit, entrance))) return undefined;
  return refuse('bad_maze', `The ${format} format has one mark for a square, and here the entrance is also an exit.`);
}

/** `symbols` are those of a wall, a floor, the entrance and an exit. */
function gridOf(maze: Maze, symbols: string): string {
  const { width, height, cells } = maze.toSetup();
  for (const exit of maze.exits) cells[indexOf(maze, exit)] = 3;
  cells[indexOf(maze, maze.entrance)] = 2;
  for (let index = 0; index < cells.length; index++) cells[index] = symbols.charCodeAt(cells[index] ?? 0);
  const text = new TextDecoder().decode(cells);
  return Array.from({ length: height }, (_, y) => `${text.slice(y * width, (y + 1) * width)}\n`).join('');
}
