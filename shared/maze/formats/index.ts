import { DEFAULT_LIMITS, type Limits } from '../../protocol/limits.ts';
import { accept, type Result, refuse } from '../../protocol/refusal.ts';
import { Maze } from '../maze.ts';
import { makeMazeJson, parseMazeJson } from '../maze-json.ts';
import type { Square } from '../square.ts';

export const READ_FORMATS: readonly string[] = ['terms', 'raw', 'binary', 'stars', 'json'];
export const WRITE_FORMATS: readonly string[] = ['json'];

export interface ReadOptions {
  readonly format?: string | undefined;
  readonly entrance?: Square | undefined;
  readonly exits?: readonly Square[] | undefined;
  readonly limits?: Limits | undefined;
}

export interface MazeFile {
  readonly maze: Maze;
  readonly format: string;
}

export function readMaze(text: string, { limits = DEFAULT_LIMITS }: ReadOptions = {}): Result<MazeFile> {
  const as = (format: string, maze: Result<Maze>): Result<MazeFile> =>
    maze.ok ? accept({ maze: maze.value, format }) : maze;
  if (text.startsWith('{')) return as('json', parseMazeJson(JSON.parse(text), limits));
  let rows = text.replace(/[\r\n]+$/, '').split(/\r?\n/);
  let format = 'raw';
  if (text.includes('square(')) {
    format = 'terms';
    const grid: string[][] = [];
    for (const [, x, y, status] of text.matchAll(/square\((\d+), *(\d+), *(\w+)\)/g)) {
      const row = grid[Number(y)] ?? [];
      grid[Number(y)] = row;
      row[Number(x)] = status === 'entrance' ? 'E' : status === 'exit' ? 'X' : ' ';
    }
    rows = Array.from(grid, (row) => Array.from(row ?? [], (each) => each ?? 'W').join(''));
  } else if (text.includes('*')) {
    format = 'stars';
    rows = rows.slice(1).map((row) => row.replaceAll('*', 'W').replace('s', 'E').replace('f', 'X'));
  } else if (/^\d/.test(text)) {
    format = 'binary';
    rows = `E${rows.slice(2).join('\n').slice(1, -1)}X`.replaceAll('0', 'W').replaceAll('1', ' ').split('\n');
  }
  const bad = rows.findIndex((row) => /[^ WEX]/.test(row));
  if (bad >= 0) return refuse('bad_maze', `line ${bad + 1}: this is not a row of a maze.`);
  const width = Math.max(...rows.map((row) => row.length));
  const all = rows.map((row) => row.padEnd(width, format === 'terms' ? 'W' : ' ')).join('');
  const at = (mark: string): Square => ({ x: all.indexOf(mark) % width, y: Math.floor(all.indexOf(mark) / width) });
  const cells = Uint8Array.from(all, (each) => Number(each !== 'W'));
  return as(
    format,
    Maze.from({ kind: 'blocks', width, height: rows.length, entrance: at('E'), exits: [at('X')], cells }, limits),
  );
}

export function writeMaze(maze: Maze, format: string): Result<string> {
  if (format !== 'json') return refuse('bad_message', `Choose a format from: ${WRITE_FORMATS.join(', ')}.`);
  return accept(`${JSON.stringify(makeMazeJson(maze), null, 2)}\n`);
}
