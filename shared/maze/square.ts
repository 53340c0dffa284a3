/** (0,0) is the north-west corner; x grows east and y grows south. */
export interface Square {
  readonly x: number;
  readonly y: number;
}

export const DIRECTIONS = ['north', 'south', 'west', 'east'] as const;
export type Direction = (typeof DIRECTIONS)[number];

/** A square's open sides, as a sum of `SIDE` bits. */
export type Sides = number;

export const SIDE: Readonly<Record<Direction, Sides>> = { north: 1, south: 2, west: 4, east: 8 };
export const ALL_SIDES: Sides = 15;

export const OPPOSITE: Readonly<Record<Direction, Direction>> = {
  north: 'south',
  south: 'north',
  west: 'east',
  east: 'west',
};

export function neighbour({ x, y }: Square, direction: Direction): Square {
  switch (direction) {
    case 'north':
      return { x, y: y - 1 };
    case 'south':
      return { x, y: y + 1 };
    case 'west':
      return { x: x - 1, y };
    case 'east':
      return { x: x + 1, y };
  }
}

/** The direction of the one step between two squares, if they are adjacent. */
export function directionBetween(from: Square, to: Square): Direction | undefined {
  return DIRECTIONS.find((direction) => sameSquare(neighbour(from, direction), to));
}

export function sameSquare(a: Square, b: Square): boolean {
  return a.x === b.x && a.y === b.y;
}

export function manhattan(a: Square, b: Square): number {
  return Math.abs(a.x - b.x) + Math.abs(a.y - b.y);
}

export function formatSquare({ x, y }: Square): string {
  return `${x},${y}`;
}
