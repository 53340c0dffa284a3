import { shortestLength } from '../../shared/maze/distance.ts';
import { type GenerateSettings, generateMaze } from '../../shared/maze/generators/index.ts';
import { orThrow } from '../../shared/protocol/refusal.ts';
import type { Trial } from './trial.ts';

type Family = Omit<GenerateSettings, 'seed' | 'loops'>;

/** Enough to tell two bots apart whose marks differ by two or three. */
export const FIXED_SET_SIZE = 48;

const BLOCKS = { kind: 'blocks', width: 31, height: 31, ends: 'far' } as const;
const THIN = { kind: 'thin', width: 16, height: 16, ends: 'far' } as const;
const MICROMOUSE = { ...THIN, ends: 'micromouse' } as const;

// People compare today's marks with last month's, so neither list may ever change.
const FOR_BOTS: readonly Family[] = [
  { algorithm: 'braid', ...BLOCKS },
  { algorithm: 'cave', ...BLOCKS },
  { algorithm: 'dfs', ...BLOCKS },
  { algorithm: 'prim', ...BLOCKS },
  { algorithm: 'braid', ...THIN },
  { algorithm: 'kruskal', ...THIN },
  { algorithm: 'wilson', ...THIN },
  { algorithm: 'braid', ...MICROMOUSE },
];
const FOR_MICE: readonly Family[] = ['braid', 'dfs', 'prim', 'wilson'].map((algorithm) => ({
  algorithm,
  ...MICROMOUSE,
}));

/** The families take turns, so a larger set begins with the smaller. A mouse is never told its ends, and gets the usual ones. */
export function fixedSet(size: number, isForMouse: boolean): Trial[] {
  const families = isForMouse ? FOR_MICE : FOR_BOTS;
  const laps = Array.from({ length: Math.ceil(size / families.length) }, (_, lap) => lap + 1);
  return laps.flatMap((lap) => families.map((family) => makeTrial(family, lap))).slice(0, size);
}

function makeTrial(family: Family, lap: number): Trial {
  const sort = family.ends === 'micromouse' ? 'micromouse' : family.kind;
  const generated = { ...family, seed: `eval-${sort}-${family.algorithm}-${lap}` };
  const maze = orThrow(generateMaze(generated));
  const group = `${sort} ${family.width}×${family.height}, ${family.algorithm}`;
  return { name: generated.seed, group, maze, shortest: shortestLength(maze) ?? 0, generated };
}
