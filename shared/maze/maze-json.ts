import { DEFAULT_LIMITS, type Limits } from '../protocol/limits.ts';
import { accept, type Result, refuse } from '../protocol/refusal.ts';
import { checkSize, Maze, type MazeKind, type MazeOutline, type MazeSetup, outlineOf } from './maze.ts';

/** A maze as databases, replays, spectators and the `json` format hold it. */
export interface MazeJson extends MazeOutline {
  readonly format: 'mazerace-maze';
  readonly version: 1;
  /** One character a square. For `blocks`, `#` is wall and `.` floor; for `thin`, its open `Sides` in hexadecimal. */
  readonly rows: readonly string[];
}

const ALPHABET: Readonly<Record<MazeKind, string>> = { blocks: '#.', thin: '0123456789abcdef' };
const NOT_IN_ALPHABET = 255;

export function makeMazeJson(maze: Maze): MazeJson {
  const { width, height, cells } = maze.toSetup();
  const alphabet = ALPHABET[maze.kind];
  for (let index = 0; index < cells.length; index++) cells[index] = alphabet.charCodeAt(cells[index] ?? 0);
  const text = new TextDecoder().decode(cells);
  const rows = Array.from({ length: height }, (_, y) => text.slice(y * width, (y + 1) * width));
  return { format: 'mazerace-maze', version: 1, ...outlineOf(maze), rows };
}

export function parseMazeJson(json: MazeJson, limits: Limits = DEFAULT_LIMITS): Result<Maze> {
  const setup = setupOf(json, limits);
  return setup.ok ? Maze.from(setup.value, limits) : setup;
}

export function setupOf(json: MazeJson, limits: Limits): Result<MazeSetup> {
  const { kind, width, height, rows } = json;
  const fault = checkSize(json, limits);
  if (fault) return fault;
  if (rows.length !== height) return refuse('bad_maze', `The height is ${height}, but there are ${rows.length} rows.`);
  const uneven = rows.findIndex((row) => row.length !== width);
  if (uneven >= 0)
    return refuse('bad_maze', `The width is ${width}, but row ${uneven} has ${rows[uneven]?.length} squares.`);
  const alphabet = ALPHABET[kind];
  const values = new Uint8Array(128).fill(NOT_IN_ALPHABET);
  for (const [value, character] of [...alphabet].entries()) values[character.charCodeAt(0)] = value;
  const cells = new Uint8Array(width * height);
  for (const [y, row] of rows.entries()) {
    for (let x = 0; x < width; x++) {
      const value = values[row.charCodeAt(x)] ?? NOT_IN_ALPHABET;
      if (value === NOT_IN_ALPHABET) {
        return refuse(
          'bad_maze',
          `Square ${x},${y} is ${JSON.stringify(row[x])}; a ${kind} maze is written with ${alphabet}`,
        );
      }
      cells[y * width + x] = value;
    }
  }
  return accept({ ...outlineOf(json), cells });
}

/** For a maze that was accepted once: limits that are lower here, or lower now, must not shut it out. */
export const NO_MAZE_LIMITS: Limits = { ...DEFAULT_LIMITS, mazeSide: Infinity, mazeExits: Infinity };
