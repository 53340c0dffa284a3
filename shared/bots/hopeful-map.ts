import { indexOf, type Size } from '../maze/maze.ts';
import { directionOfWay, hasWay, innerSides, oppositeWay, stridesOf, WAYS, type Way } from '../maze/ways.ts';
import type { Seen } from '../rules/seen.ts';

/** A maze as it would be if every unseen side were open. Squares are numbered as by `indexOf`. */
export class HopefulMap {
  readonly #strides: Int32Array;
  readonly #sides: Uint8Array;

  constructor(size: Size) {
    this.#strides = stridesOf(size);
    this.#sides = innerSides(size);
  }

  isOpen(square: number, way: Way): boolean {
    return hasWay(this.#sides[square] ?? 0, way);
  }

  next(square: number, way: Way): number {
    return square + (this.#strides[way] ?? 0);
  }

  /** Puts in the walls around the player. */
  look(seen: Seen): void {
    const square = indexOf(seen, seen.at);
    for (let way = 0; way < WAYS; way++) {
      if (!this.isOpen(square, way) || seen.side(seen.at, directionOfWay(way)) === 'open') continue;
      if (seen.kind === 'thin') this.#close(square, way);
      else for (let side = 0; side < WAYS; side++) this.#close(this.next(square, way), side);
    }
  }

  #close(square: number, way: Way): void {
    if (!this.isOpen(square, way)) return;
    const next = this.next(square, way);
    this.#sides[square] = (this.#sides[square] ?? 0) & ~(1 << way);
    this.#sides[next] = (this.#sides[next] ?? 0) & ~(1 << oppositeWay(way));
  }
}
