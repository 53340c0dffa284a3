import type { Direction } from '../maze/square.ts';
import type { Seen } from '../rules/seen.ts';
import { HopefulMap } from './hopeful-map.ts';
import { Planner } from './planner.ts';

/** Takes every unseen side to be open, and always steps along a shortest way to an exit. */
export function* floodFill(seen: Seen): Generator<Direction> {
  const map = new HopefulMap(seen);
  const planner = new Planner(seen, map);
  for (;;) {
    map.look(seen);
    const direction = planner.stepFrom(seen.at);
    if (!direction) return;
    yield direction;
  }
}
