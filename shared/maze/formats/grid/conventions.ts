import { cornerEnds, type Ends } from '../../ends.ts';
import { contains, indexOf, type Size } from '../../maze.ts';
import type { Square } from '../../square.ts';
import { type AssumedEnds, type Draft, endsAtGaps, type KnownEnds, squaresOf } from '../draft.ts';
import type { Header } from '../header.ts';
import type { Legend } from './legends.ts';

export type Walls = Pick<Draft, 'width' | 'height' | 'cells' | 'entrances' | 'exits'>;

export function isFloor(walls: Walls, square: Square): boolean {
  return contains(walls, square) && walls.cells[indexOf(walls, square)] === 1;
}

export function isMarked({ entrances, exits }: Walls): boolean {
  return entrances.length + exits.length > 0;
}

/** The squares at the edge, in reading order. */
export function borderOf({ width, height }: Size): Square[] {
  const columns = Array.from({ length: width }, (_, x) => x);
  return Array.from({ length: height }, (_, y) =>
    (y === 0 || y === height - 1 ? columns : [...new Set([0, width - 1])]).map((x) => ({ x, y })),
  ).flat();
}

export function gapsOf(walls: Walls): Square[] {
  return borderOf(walls).filter((square) => isFloor(walls, square));
}

/** Where a grid has the ends that it does not mark. */
export function usualEnds(walls: Walls, legend: Legend, header: Header, known: KnownEnds): AssumedEnds | undefined {
  if (header.mayPlaceEnds) return isMarked(walls) ? undefined : endsInHeader(walls, header);
  if (!legend.unmarked) return undefined;
  const atGaps = (): AssumedEnds | undefined =>
    Math.min(walls.width, walls.height) > 2 ? endsAtGaps(gapsOf(walls), known) : undefined;
  if (legend.unmarked === 'gaps' || isMarked(walls)) return atGaps();
  const corners = { ...cornerEnds(walls), assumed: 'the ends are the north-west and south-east corners' };
  return squaresOf(corners).some((corner) => isFloor(walls, corner)) ? corners : atGaps();
}

/** Two pairs of numbers after the size. They may count from 0 or from 1, and only a size shows which axis is first. */
function endsInHeader(walls: Walls, { numbers }: Header): AssumedEnds | undefined {
  if (numbers.length !== 6) return undefined;
  const [first, , ...ends] = numbers;
  const orders = [...(first === walls.width ? [0] : []), ...(first === walls.height ? [1] : [])];
  const readings = orders.flatMap((xPlace) =>
    [0, 1].map((base): Ends => {
      const pair = (start: number): Square => ({
        x: (ends[start + xPlace] ?? 0) - base,
        y: (ends[start + 1 - xPlace] ?? 0) - base,
      });
      return { entrance: pair(0), exits: [pair(2)] };
    }),
  );
  const [only, ...others] = readings.filter((each) => squaresOf(each).every((end) => isFloor(walls, end)));
  if (!only || others.some((other) => JSON.stringify(other) !== JSON.stringify(only))) return undefined;
  return { ...only, assumed: 'the two pairs of numbers after the size are the entrance and the exit' };
}
