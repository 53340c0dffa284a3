import { type Maze, type MazeOutline, outlineOf } from '../../../shared/maze/maze.ts';
import type { MazeView, SquareView } from '../../../shared/maze/picture.ts';
import { ALL_SIDES, SIDE, type Sides } from '../../../shared/maze/square.ts';

/** Numbers and not names, since a large board asks for a million of them in a frame. */
export const GROUND = { unseen: 0, floor: 1, visited: 2, wall: 3 } as const satisfies Record<SquareView, number>;
export type Ground = (typeof GROUND)[SquareView];

/** What the board shows of a maze. It is painted again when, and only when, it is another object. */
export interface Terrain extends MazeOutline {
  /** Whether this is what one racer has seen, and not the whole maze. */
  readonly fogged: boolean;
  groundAt(x: number, y: number): Ground;
  /** A thin maze's known walls on a square's south and east sides. The other two are its neighbours' to tell. */
  wallsAt(x: number, y: number): Sides;
}

export function wholeTerrain(maze: Maze): Terrain {
  const sidesAt = (x: number, y: number): Sides => maze.sidesAt(y * maze.width + x);
  return {
    ...outlineOf(maze),
    fogged: false,
    groundAt: (x, y) => (sidesAt(x, y) !== 0 || maze.isFloor({ x, y }) ? GROUND.floor : GROUND.wall),
    wallsAt: (x, y) => ALL_SIDES & ~sidesAt(x, y),
  };
}

export function seenTerrain(view: MazeView): Terrain {
  return {
    ...outlineOf(view),
    fogged: true,
    groundAt: (x, y) => GROUND[view.square({ x, y })],
    wallsAt: (x, y) =>
      (view.side({ x, y }, 'south') === 'wall' ? SIDE.south : 0) |
      (view.side({ x, y }, 'east') === 'wall' ? SIDE.east : 0),
  };
}
