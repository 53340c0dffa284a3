import { hasWay, WAY } from '../ways.ts';
import type { Lattice } from './lattice.ts';
import type { Random } from './random.ts';

const OWN_WAYS = [WAY.south, WAY.east];
const LOTS = 256;

/** Takes the walls in random order, and breaks each that parts two regions. */
export function kruskal(lattice: Lattice, random: Random): void {
  // A cell's parent in its region; for a region's root, minus the region's size.
  const parents = new Int32Array(lattice.count).fill(-1);
  const walls = wallsByLot(lattice, random);
  for (let place = 0; place < walls.length; place++) {
    const wall = walls[place] ?? 0;
    const cell = wall >> 1;
    const way = OWN_WAYS[wall & 1] ?? 0;
    if (!hasWay(lattice.inner(cell), way)) continue;
    if (merge(parents, rootOf(parents, cell), rootOf(parents, lattice.next(cell, way)))) lattice.open(cell, way);
  }
}

/**
 * The walls, two to a cell, sorted by a lot that it drew. Walls with equal lots seldom meet, so they
 * stay in reading order: a full shuffle of millions of walls spends seconds waiting for memory.
 */
function wallsByLot(lattice: Lattice, random: Random): Int32Array {
  const lots = new Uint8Array(OWN_WAYS.length * lattice.count);
  const places = new Int32Array(LOTS + 1);
  for (let wall = 0; wall < lots.length; wall++) {
    const lot = random.below(LOTS);
    lots[wall] = lot;
    places[lot + 1] = (places[lot + 1] ?? 0) + 1;
  }
  for (let lot = 1; lot < LOTS; lot++) places[lot] = (places[lot] ?? 0) + (places[lot - 1] ?? 0);
  const walls = new Int32Array(lots.length);
  for (let wall = 0; wall < lots.length; wall++) {
    const lot = lots[wall] ?? 0;
    const place = places[lot] ?? 0;
    places[lot] = place + 1;
    walls[place] = wall;
  }
  return walls;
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
