import { DEFAULT_LIMITS, type Limits } from '../protocol/limits.ts';
import { accept, type Refusal, type Result, refuse } from '../protocol/refusal.ts';
import { ALL_SIDES, type Direction, formatSquare, SIDE, type Sides, type Square } from './square.ts';

/** In a `blocks` maze a wall is a whole square; in a `thin` one it stands between two squares. */
export const MAZE_KINDS = ['blocks', 'thin'] as const;
export type MazeKind = (typeof MAZE_KINDS)[number];

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** All that a player is told about a maze before its first move. */
export interface MazeOutline extends Size {
  readonly kind: MazeKind;
  readonly entrance: Square;
  readonly exits: readonly Square[];
}

/** A maze that nobody has checked yet. */
export interface MazeSetup extends MazeOutline {
  /**
   * One byte a square, row by row. For `blocks`, 1 is floor and 0 is wall. For `thin`, the square's open `Sides`;
   * a side is open only where both of its squares say so.
   */
  readonly cells: Uint8Array;
}

const FLOOR = 16;

/** A checked maze. It never changes, and all of a race's runs share it. */
export class Maze implements MazeOutline {
  readonly kind: MazeKind;
  readonly width: number;
  readonly height: number;
  readonly entrance: Square;
  readonly exits: readonly Square[];
  /** Made once, for all of the maze's runs. */
  readonly exitIndexes: ReadonlySet<number>;
  // Private to the language, not only to the type checker, so that no spread or JSON.stringify can leak a wall.
  readonly #cells: Uint8Array;

  private constructor(setup: MazeSetup) {
    this.kind = setup.kind;
    this.width = setup.width;
    this.height = setup.height;
    this.entrance = { x: setup.entrance.x, y: setup.entrance.y };
    this.exitIndexes = exitIndexesOf(setup);
    this.exits = Array.from(this.exitIndexes, (index) => squareAt(setup, index));
    this.#cells = joinSides(setup);
  }

  static from(setup: MazeSetup, limits: Limits = DEFAULT_LIMITS): Result<Maze> {
    const fault = checkSize(setup, limits) ?? checkEnds(setup, limits);
    if (fault) return fault;
    if (setup.cells.length !== setup.width * setup.height) throw new RangeError('A maze needs one cell a square.');
    return accept(new Maze(setup));
  }

  /** For code that visits every square and numbers them row by row, as `indexOf` does. */
  sidesAt(index: number): Sides {
    return (this.#cells[index] ?? 0) & ALL_SIDES;
  }

  sides(square: Square): Sides {
    return contains(this, square) ? this.sidesAt(indexOf(this, square)) : 0;
  }

  isOpen(square: Square, direction: Direction): boolean {
    return (this.sides(square) & SIDE[direction]) !== 0;
  }

  /** False outside the maze, and for the wall squares of a `blocks` maze. */
  isFloor(square: Square): boolean {
    return contains(this, square) && ((this.#cells[indexOf(this, square)] ?? 0) & FLOOR) !== 0;
  }

  /** A copy to edit, or to send to another thread. */
  toSetup(): MazeSetup {
    const cells = this.#cells.slice();
    const thin = this.kind === 'thin';
    for (let index = 0; index < cells.length; index++) {
      const cell = cells[index] ?? 0;
      cells[index] = thin ? cell & ALL_SIDES : Number(cell >= FLOOR);
    }
    return { ...outlineOf(this), cells };
  }
}

export function outlineOf({ kind, width, height, entrance, exits }: MazeOutline): MazeOutline {
  return { kind, width, height, entrance, exits };
}

export function exitIndexesOf(outline: MazeOutline): ReadonlySet<number> {
  return new Set(outline.exits.map((exit) => indexOf(outline, exit)));
}

export function contains({ width, height }: Size, { x, y }: Square): boolean {
  return x >= 0 && y >= 0 && x < width && y < height;
}

export function indexOf({ width }: Size, { x, y }: Square): number {
  return y * width + x;
}

export function squareAt({ width }: Size, index: number): Square {
  return { x: index % width, y: Math.floor(index / width) };
}

/** Call this before allocating anything for a size that came from outside. */
export function checkSize({ width, height }: Size, limits: Limits = DEFAULT_LIMITS): Refusal | undefined {
  if (width > limits.mazeSide || height > limits.mazeSide) {
    return refuse(
      'too_large',
      `A maze of ${width}×${height} is past the limit of ${limits.mazeSide} squares each way.`,
    );
  }
  if (!Number.isInteger(width) || !Number.isInteger(height) || width < 1 || height < 1) {
    return refuse('bad_maze', `A maze cannot be ${width}×${height}: it has at least one whole square each way.`);
  }
  return undefined;
}

function checkEnds(setup: MazeSetup, limits: Limits): Refusal | undefined {
  if (setup.exits.length === 0) return refuse('bad_maze', 'The maze has no exit.');
  if (setup.exits.length > limits.mazeExits) {
    return refuse('too_large', `The maze has ${setup.exits.length} exits, past the limit of ${limits.mazeExits}.`);
  }
  for (const [place, end] of [setup.entrance, ...setup.exits].entries()) {
    const subject = `The ${place === 0 ? 'entrance' : 'exit'} at ${formatSquare(end)}`;
    if (!contains(setup, end))
      return refuse('bad_maze', `${subject} is outside the ${setup.width}×${setup.height} maze.`);
    if (setup.kind === 'blocks' && !setup.cells[indexOf(setup, end)])
      return refuse('bad_maze', `${subject} is a wall.`);
  }
  return undefined;
}

/** Brings both kinds to one model: each square's open sides, and whether it is floor. */
function joinSides({ kind, width, height, cells }: MazeSetup): Uint8Array {
  const { north, south, west, east } = SIDE;
  const offerOf = new Uint8Array(256).map((_, cell) => {
    if (kind === 'thin') return FLOOR | (cell & ALL_SIDES);
    return cell === 0 ? 0 : FLOOR | ALL_SIDES;
  });
  // With a closed rim around them, and no branch below, the largest maze takes a server a moment and not a pause.
  const stride = width + 1;
  const offers = new Uint8Array(stride * (height + 2));
  for (let y = 0, index = 0; y < height; y++) {
    for (let x = 0, at = (y + 1) * stride; x < width; x++) offers[at++] = offerOf[cells[index++] ?? 0] ?? 0;
  }
  const joined = new Uint8Array(cells.length);
  for (let y = 0, index = 0; y < height; y++) {
    for (let x = 0, at = (y + 1) * stride; x < width; x++, at++) {
      // Opposite sides are neighbouring bits.
      const fromNorthAndWest = (((offers[at - stride] ?? 0) & south) | ((offers[at - 1] ?? 0) & east)) >> 1;
      const fromSouthAndEast = (((offers[at + stride] ?? 0) & north) | ((offers[at + 1] ?? 0) & west)) << 1;
      joined[index++] = (offers[at] ?? 0) & (FLOOR | fromNorthAndWest | fromSouthAndEast);
    }
  }
  return joined;
}
