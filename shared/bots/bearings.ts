import type { MazeOutline } from '../maze/maze.ts';
import type { Direction, Square } from '../maze/square.ts';

export const LEFT_OF: Readonly<Record<Direction, Direction>> = {
  north: 'west',
  west: 'south',
  south: 'east',
  east: 'north',
};

export const RIGHT_OF: Readonly<Record<Direction, Direction>> = {
  north: 'east',
  east: 'south',
  south: 'west',
  west: 'north',
};

/** The point amid the exits, which may lie between squares. */
export function centreOfExits({ exits }: MazeOutline): Square {
  const mean = (axis: 'x' | 'y'): number => exits.reduce((total, exit) => total + exit[axis], 0) / exits.length;
  return { x: mean('x'), y: mean('y') };
}

/** All four directions, from the one that heads most nearly for `target` to the one that heads most nearly away. */
export function directionsToward(target: Square, from: Square): [Direction, Direction, Direction, Direction] {
  const [across, down] = [target.x - from.x, target.y - from.y];
  const [level, levelAway] = across > 0 ? (['east', 'west'] as const) : (['west', 'east'] as const);
  const [upright, uprightAway] = down > 0 ? (['south', 'north'] as const) : (['north', 'south'] as const);
  return Math.abs(across) > Math.abs(down)
    ? [level, upright, uprightAway, levelAway]
    : [upright, level, levelAway, uprightAway];
}
