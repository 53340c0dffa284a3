import { DIRECTIONS } from '../square.ts';
import { hasWay, WAYS } from '../ways.ts';
import type { Lattice } from './lattice.ts';
import type { Random } from './random.ts';

const OWN_WAYS = [DIRECTIONS.indexOf('south'), DIRECTIONS.indexOf('east')];

/** Takes the walls in random order, and breaks each that parts two regions. */
export function kruskal(lattice: Lattice, random: Random): void {
  // A cell's parent in its region; for a region's root, minus the region's size.
  const parents = new Int32Array(lattice.count).fill(-1);
  const walls = shuffledWalls(lattice, random);
  for (let place = 0; place < walls.length; place++) {
    const wall = walls[place] ?? 0;
    const way = wall % WAYS;
    const cell = (wall - way) / WAYS;
    if (merge(parents, rootOf(parents, cell), rootOf(parents, lattice.next(cell, way)))) lattice.open(cell, way);
  }
}

/** Each wall once, as `cell * WAYS + way`. */
function shuffledWalls(lattice: Lattice, random: Random): Int32Array {
  const walls = new Int32Array(2 * lattice.count);
  let count = 0;
  for (let cell = 0; cell < lattice.count; cell++) {
    for (const way of OWN_WAYS) {
      if (!hasWay(lattice.inner(cell), way)) continue;
      const place = random.below(count + 1);
      walls[count++] = walls[place] ?? 0;
      walls[place] = cell * WAYS + way;
    }
  }
  return walls.subarray(0, count);
}

function rootOf(parents: Int32Array, cell: number): number {
  let root = cell;
  while ((parents[root] ?? -1) >= 0) root = parents[root] ?? 0;
  if (root !== cell) parents[cell] = root;
  return root;
}

function merge(parents: Int32Array, one: number, other: number): boolean {
  if (one === other) return false;
  const larger = (parents[one] ?? 0) <= (parents[other] ?? 0) ? one : other;
  const smaller = one + other - larger;
  parents[larger] = (parents[larger] ?? 0) + (parents[smaller] ?? 0);
  parents[smaller] = larger;
  return true;
}
