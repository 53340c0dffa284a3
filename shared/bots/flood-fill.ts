import type { Direction } from '../maze/square.ts';
import type { Seen } from '../rules/seen.ts';
import { HopefulMap } from './hopeful-map.ts';

/** Takes every unseen side to be open, follows a shortest way to an exit, and plans again when a wall is in it. */
export function* floodFill(seen: Seen): Generator<Direction> {
  const map = new HopefulMap(seen);
  map.look(seen);
  for (let plan = map.planFrom(seen.at); plan; plan = map.planFrom(seen.at)) {
    for (const direction of plan) {
      if (seen.side(seen.at, direction) !== 'open') break;
      yield direction;
      map.look(seen);
    }
  }
}
