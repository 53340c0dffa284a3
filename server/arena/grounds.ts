import type { Limits } from '../../shared/protocol/limits.ts';
import type { Store } from '../store/store.ts';
import type { Chores } from '../work/chores.ts';
import type { Turns } from '../work/turns.ts';
import type { Workers } from '../work/workers.ts';
import type { Bell } from './bell.ts';

/** What every part of the arena stands on. */
export interface Grounds {
  readonly store: Store;
  readonly limits: Limits;
  readonly bell: Bell;
  readonly chores: Chores;
  readonly turns: Turns;
  readonly workers: Workers;
}

/** How often a server looks for what a lost hint, or a lost server, has left undone. */
export const SWEEP_MS = 1000;

/** Lists for `where … in`, short enough for one quick query each. */
export function* inPages<T>(items: Iterable<T>): Generator<T[]> {
  const all = [...items];
  while (all.length > 0) yield all.splice(0, 500);
}
