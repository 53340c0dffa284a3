import { type Direction, directionBetween, neighbour, type Square } from '../../../shared/maze/square.ts';

/** A place on the grid of half cells: a cell's centre has two odd coordinates, a side's middle one, a post none. */
export interface Point {
  readonly x: number;
  readonly y: number;
}

/** Eighths of a turn, clockwise from north. */
export type Heading = number;

/** Where half a step leads: across `cell` and, unless it ends at the centre, onto the middle of one `side`. */
export interface HalfStep {
  readonly to: Point;
  readonly cell: Square;
  readonly side?: Direction;
}

export function centreOf({ x, y }: Square): Point {
  return { x: 2 * x + 1, y: 2 * y + 1 };
}

export function turned(heading: Heading, eighths: number): Heading {
  return (heading + eighths + 8) % 8;
}

/** Undefined where it would run into a post. */
export function halfStep(from: Point, heading: Heading): HalfStep | undefined {
  const angle = (heading * Math.PI) / 4;
  const to = { x: from.x + Math.round(Math.sin(angle)), y: from.y - Math.round(Math.cos(angle)) };
  if (to.x % 2 === 0 && to.y % 2 === 0) return undefined;
  const cell = { x: Math.floor((from.x + to.x) / 4), y: Math.floor((from.y + to.y) / 4) };
  return { to, cell, side: directionBetween(centreOf(cell), to) };
}

/** The cells that a half step is in, in order. Stepping onto the middle of a side enters the cell beyond. */
export function cellsOf({ cell, side }: HalfStep): Square[] {
  return side ? [cell, neighbour(cell, side)] : [cell];
}
