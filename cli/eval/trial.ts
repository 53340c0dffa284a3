import type { GenerateSettings } from '../../shared/maze/generators/index.ts';
import type { Maze } from '../../shared/maze/maze.ts';

/** One maze of an evaluation. */
export interface Trial {
  /** A file's path, or a generated maze's seed. */
  readonly name: string;
  /** The kind of maze that its result is counted under. */
  readonly group: string;
  readonly maze: Maze;
  readonly shortest: number;
  readonly generated?: Omit<GenerateSettings, 'loops'>;
}
