import { contains, indexOf, type MazeOutline, type Size } from '../maze/maze.ts';
import { type Direction, neighbour, type Square } from '../maze/square.ts';
import {
  directionOfWay,
  hasWay,
  innerSides,
  oppositeWay,
  stridesOf,
  WAYS,
  type Way,
  wallFreeDistances,
} from '../maze/ways.ts';
import type { Seen } from '../rules/seen.ts';
import { centreOfExits } from './bearings.ts';

/**
 * A maze as it would be if every unseen side were open, with each square's distance from an exit.
 * Flooding it all again after each wall would cost the square of its size. So the distances are only ever too low,
 * and a plan raises those that it finds in its way (Adaptive A*).
 */
export class HopefulMap {
  readonly #size: Size;
  readonly #centre: Square;
  readonly #strides: Int32Array;
  readonly #sides: Uint8Array;
  readonly #distances: Int32Array;
  /** For each square, the number of the last search that tried it, and the steps that it took to get there. */
  readonly #triedIn: Int32Array;
  readonly #stepsTo: Int32Array;
  readonly #cameBy: Uint8Array;
  #searches = 0;

  constructor(outline: MazeOutline) {
    this.#size = outline;
    this.#centre = centreOfExits(outline);
    this.#strides = stridesOf(outline);
    this.#sides = innerSides(outline);
    this.#distances = wallFreeDistances(outline);
    this.#triedIn = new Int32Array(this.#sides.length);
    this.#stepsTo = new Int32Array(this.#sides.length);
    this.#cameBy = new Uint8Array(this.#sides.length);
  }

  /** Puts in the walls around the player. */
  look(seen: Seen): void {
    const square = indexOf(seen, seen.at);
    for (let way = 0; way < WAYS; way++) {
      const direction = directionOfWay(way);
      if (!hasWay(this.#sides[square] ?? 0, way) || seen.side(seen.at, direction) === 'open') continue;
      this.#close(square, way);
      if (seen.kind === 'blocks' && contains(seen, neighbour(seen.at, direction))) {
        for (let side = 0; side < WAYS; side++) this.#close(this.#next(square, way), side);
      }
    }
  }

  /** A shortest way to an exit, which at a tie heads for the exits; null once walls have cut them all off. */
  planFrom(from: Square): Direction[] | null {
    const start = indexOf(this.#size, from);
    const hoped = this.#distances[start];
    let exit = this.#search(start);
    // Only a search that meets no surprise takes the ties in their order.
    if (exit !== null && this.#distances[start] !== hoped) exit = this.#search(start);
    if (exit === null) return null;
    const plan: Direction[] = [];
    for (let square = exit; square !== start; square = this.#next(square, oppositeWay(this.#cameBy[square] ?? 0))) {
      plan.push(directionOfWay(this.#cameBy[square] ?? 0));
    }
    return plan.reverse();
  }

  #search(start: number): number | null {
    const [distances, stepsTo, triedIn] = [this.#distances, this.#stepsTo, this.#triedIn];
    const search = ++this.#searches;
    const tried: number[] = [];
    let [now, soon, later]: [number[], number[], number[]] = [[start * WAYS], [], []];
    let length = distances[start] ?? 0;
    while (now.length + soon.length + later.length > 0) {
      const entry = now.pop();
      if (entry === undefined) {
        [now, soon, later] = [soon, later, now];
        length++;
        continue;
      }
      const square = entry >> 2;
      if (triedIn[square] === search) continue;
      triedIn[square] = search;
      this.#cameBy[square] = entry & 3;
      const distance = distances[square] ?? 0;
      if (distance === 0) {
        for (const each of tried) distances[each] = length - (stepsTo[each] ?? 0);
        return square;
      }
      stepsTo[square] = length - distance;
      tried.push(square);
      const across = this.#centre.x - (square % this.#size.width);
      const down = this.#centre.y - Math.floor(square / this.#size.width);
      const level = across > 0 ? 3 : 2;
      const upright = down > 0 ? 1 : 0;
      const best = Math.abs(across) > Math.abs(down) ? level : upright;
      const second = level + upright - best;
      for (let rank = 0; rank < WAYS; rank++) {
        const way = rank === 0 ? best ^ 1 : rank === 1 ? second ^ 1 : rank === 2 ? second : best;
        const next = this.#next(square, way);
        if (!hasWay(this.#sides[square] ?? 0, way) || triedIn[next] === search) continue;
        const rise = 1 + (distances[next] ?? 0) - distance;
        (rise === 0 ? now : rise === 1 ? soon : later).push(next * WAYS + way);
      }
    }
    return null;
  }

  #next(square: number, way: Way): number {
    return square + (this.#strides[way] ?? 0);
  }

  #close(square: number, way: Way): void {
    if (!hasWay(this.#sides[square] ?? 0, way)) return;
    const next = this.#next(square, way);
    this.#sides[square] = (this.#sides[square] ?? 0) & ~(1 << way);
    this.#sides[next] = (this.#sides[next] ?? 0) & ~(1 << oppositeWay(way));
  }
}
