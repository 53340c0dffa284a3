import { contains, type Size } from './maze.ts';
import type { Square } from './square.ts';

const TILE_BITS = 5;
const TILE_MASK = (1 << TILE_BITS) - 1;

/** A byte for each square, kept in tiles that appear when written: memory follows exploration, not the maze's size. */
export class SparseGrid implements Size {
  readonly width: number;
  readonly height: number;
  readonly #tiles = new Map<number, Uint8Array>();
  // A player looks at the squares around it, which nearly always share a tile.
  #lastKey = -1;
  #lastTile: Uint8Array | undefined;

  constructor({ width, height }: Size) {
    this.width = width;
    this.height = height;
  }

  /** 0 outside the grid. */
  get(square: Square): number {
    return contains(this, square) ? (this.#tileOf(square)?.[offsetOf(square)] ?? 0) : 0;
  }

  /** Does nothing outside the grid. */
  addBits(square: Square, bits: number): void {
    if (!contains(this, square)) return;
    let tile = this.#tileOf(square);
    if (!tile) {
      tile = new Uint8Array(1 << (2 * TILE_BITS));
      this.#tiles.set(this.#lastKey, tile);
      this.#lastTile = tile;
    }
    const offset = offsetOf(square);
    tile[offset] = (tile[offset] ?? 0) | bits;
  }

  #tileOf({ x, y }: Square): Uint8Array | undefined {
    const key = (y >> TILE_BITS) * this.width + (x >> TILE_BITS);
    if (key !== this.#lastKey) {
      this.#lastKey = key;
      this.#lastTile = this.#tiles.get(key);
    }
    return this.#lastTile;
  }
}

function offsetOf({ x, y }: Square): number {
  return ((y & TILE_MASK) << TILE_BITS) | (x & TILE_MASK);
}
