import type { Limits } from '../protocol/limits.ts';
import { accept, type Result } from '../protocol/refusal.ts';
import { checkSize, Maze } from './maze.ts';
import { SIDE, type Square } from './square.ts';

/** The same ways through a maze, with a square for each thin wall, so that every step becomes two. */
export function asBlocks(maze: Maze, limits: Limits): Result<Maze> {
  if (maze.kind === 'blocks') return accept(maze);
  const [width, height] = [2 * maze.width - 1, 2 * maze.height - 1];
  const tooLarge = checkSize({ width, height }, limits);
  if (tooLarge) return tooLarge;
  const cells = new Uint8Array(width * height);
  for (let y = 0; y < maze.height; y++) {
    for (let x = 0; x < maze.width; x++) {
      const sides = maze.sidesAt(y * maze.width + x);
      const index = 2 * (y * width + x);
      cells[index] = 1;
      if (sides & SIDE.east) cells[index + 1] = 1;
      if (sides & SIDE.south) cells[index + width] = 1;
    }
  }
  const doubled = ({ x, y }: Square): Square => ({ x: 2 * x, y: 2 * y });
  const ends = { entrance: doubled(maze.entrance), exits: maze.exits.map(doubled) };
  return Maze.from({ kind: 'blocks', width, height, ...ends, cells }, limits);
}
