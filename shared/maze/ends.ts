import type { MazeOutline, Size } from './maze.ts';

export type Ends = Pick<MazeOutline, 'entrance' | 'exits'>;

/** From the north-west corner to the south-east one. */
export function cornerEnds({ width, height }: Size): Ends {
  return { entrance: { x: 0, y: 0 }, exits: [{ x: width - 1, y: height - 1 }] };
}

/** From the south-west corner to the one, two or four squares at the centre. */
export function micromouseEnds({ width, height }: Size): Ends {
  const middle = (length: number): number[] => [...new Set([(length - 1) >> 1, length >> 1])];
  return {
    entrance: { x: 0, y: height - 1 },
    exits: middle(height).flatMap((y) => middle(width).map((x) => ({ x, y }))),
  };
}
