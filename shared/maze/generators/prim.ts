import { hasWay, WAYS } from '../ways.ts';
import type { Lattice } from './lattice.ts';
import type { Random } from './random.ts';

const OUTSIDE = 0;
const FRINGE = 1;
const JOINED = 2;

/** Grows from one cell, each time joining a random cell of the fringe. */
export function prim(lattice: Lattice, random: Random): void {
  const states = new Uint8Array(lattice.count);
  const fringe = new Int32Array(lattice.count);
  let waiting = 0;
  const join = (cell: number): void => {
    states[cell] = JOINED;
    const outward = lattice.toward(cell, states, OUTSIDE);
    for (let way = 0; way < WAYS; way++) {
      if (!hasWay(outward, way)) continue;
      states[lattice.next(cell, way)] = FRINGE;
      fringe[waiting++] = lattice.next(cell, way);
    }
  };
  join(random.below(lattice.count));
  while (waiting > 0) {
    const place = random.below(waiting);
    const cell = fringe[place] ?? 0;
    fringe[place] = fringe[--waiting] ?? 0;
    lattice.open(cell, random.wayAmong(lattice.toward(cell, states, JOINED)));
    join(cell);
  }
}
