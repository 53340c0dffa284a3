import type { Outcome } from './outcome.ts';

/** What each part of the work is worth, in any unit. */
export interface Weights {
  readonly moves: number;
  readonly path: number;
  readonly style: number;
}

export const DEFAULT_WEIGHTS: Weights = { moves: 50, path: 30, style: 20 };

/** A run's marks, 0 to 100. `shortest` is the fewest steps from the entrance to any exit. */
export function marksFor({ status, moves, pathLength }: Outcome, shortest: number, weights = DEFAULT_WEIGHTS): number {
  if (status !== 'finished' || pathLength === null) return 0;
  const share = (used: number): number => (used === 0 ? 1 : shortest / used);
  return (100 * (weights.moves * share(moves) + weights.path * share(pathLength))) / (weights.moves + weights.path);
}
