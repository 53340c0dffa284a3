import { accept, type Refusal, type Result, refuse } from '../../protocol/refusal.ts';
import { checkSize, type Maze, type Size } from '../maze.ts';
import { ALL_SIDES, DIRECTIONS, SIDE } from '../square.ts';
import { hasWay, innerSides, oppositeWay, stridesOf, WAYS } from '../ways.ts';
import { type AssumedEnds, type Given, type MazeFile, quote, refuseLine, settle } from './draft.ts';
import { contestEnds } from './micromouse.ts';
import { isProse } from './prose.ts';
import { Records } from './records.ts';
import { hasEnds } from './same-maze.ts';

/** The order of a line's four walls. */
const COLUMNS = [SIDE.north, SIDE.east, SIDE.south, SIDE.west];
const LISTED = 16;
/** A grid of digits six wide, with two marks, has no more different pairs than this in its first two columns. */
const MOST_PAIRS_IN_A_GRID = 6;
const SAMPLE_LINES = 40;

/** Whether the lines are `x y N E S W`, and not a grid of digits that happens to be six wide. */
export function isNum(text: string): boolean {
  const records = new Records(text);
  const squares = new Set<string>();
  let [lines, width, height, hasCorner] = [0, 0, 0, false];
  while (records.next() && records.line <= SAMPLE_LINES) {
    if (records.initial !== '') continue;
    lines++;
    if (!isSquare(records)) continue;
    const [x, y] = [records.at(0), records.at(1)];
    squares.add(`${x},${y}`);
    [width, height] = [Math.max(width, x + 1), Math.max(height, y + 1)];
    hasCorner ||= x + y === 0 && records.at(4) + records.at(5) === 2;
  }
  return squares.size > MOST_PAIRS_IN_A_GRID || (hasCorner && squares.size === lines && lines === width * height);
}

/** The mms simulator's list of squares, with y counted from the south. */
export function readNum(text: string, given: Given): Result<MazeFile> {
  const measured = measure(text);
  if (!measured.ok) return measured;
  const { width, height } = measured.value;
  const tooLarge = checkSize(measured.value, given.limits);
  if (tooLarge) return tooLarge;
  const cells = new Uint8Array(width * height);
  const [inner, strides] = [innerSides(measured.value), stridesOf(measured.value)];
  for (const records = new Records(text); records.next(); ) {
    if (!isSquare(records)) continue;
    const index = (height - 1 - records.at(1)) * width + records.at(0);
    if (cells[index]) return refuseSquare(records, 'is listed twice');
    let sides = ALL_SIDES;
    for (let column = 0; column < WAYS; column++) sides -= records.at(2 + column) * (COLUMNS[column] ?? 0);
    cells[index] = LISTED | sides;
    for (let way = 0; way < WAYS; way++) {
      const next = hasWay(inner[index] ?? 0, way) ? (cells[index + (strides[way] ?? 0)] ?? 0) : 0;
      if (next && hasWay(next, oppositeWay(way)) !== hasWay(sides, way)) {
        return refuseSquare(
          records,
          `and its neighbour to the ${DIRECTIONS[way]} disagree about the wall between them`,
        );
      }
    }
  }
  const missing = cells.indexOf(0);
  if (missing >= 0) {
    return refuse(
      'bad_maze',
      `No line lists the square ${missing % width} ${height - 1 - Math.floor(missing / width)}.`,
    );
  }
  const eastEdge = Array.from({ length: height }, (_, y) => cells[(y + 1) * width - 1] ?? 0);
  if (eastEdge.filter((sides) => sides & SIDE.east).length > 1)
    return refuse(
      'bad_maze',
      `The squares at x = ${width - 1} open to the east, but no line lists any there. Is the file cut short?`,
    );
  const convention = (): AssumedEnds => contestEnds(measured.value);
  return settle({ format: 'num', kind: 'thin', width, height, cells, entrances: [], exits: [], convention }, given);
}

function measure(text: string): Result<Size> {
  let [width, height] = [0, 0];
  for (const records = new Records(text); records.next(); ) {
    if (isSquare(records)) {
      width = Math.max(width, records.at(0) + 1);
      height = Math.max(height, records.at(1) + 1);
    } else if (
      records.initial === '' ||
      (width > 0 && !isProse(records.text)) ||
      records.line > width * height + 1000
    ) {
      return refuseLine(records.line, `${quote(records.text)} is not "x y N E S W", with 1 for a wall and 0 for none.`);
    }
  }
  return width > 0 ? accept({ width, height }) : refuse('bad_maze', 'No line here is "x y N E S W".');
}

function isSquare(records: Records): boolean {
  const mostWall = Math.max(records.at(2), records.at(3), records.at(4), records.at(5));
  return records.initial === '' && records.count === 6 && mostWall <= 1;
}

function refuseSquare(records: Records, fault: string): Refusal {
  return refuseLine(records.line, `the square ${records.at(0)} ${records.at(1)} ${fault}.`);
}

export function writeNum(maze: Maze): Result<string> {
  const { width, height } = maze;
  if (!hasEnds(maze, contestEnds(maze))) {
    return refuse(
      'bad_maze',
      'The num format has no marks: it always leads from the south-west to the centre, and this maze does not.',
    );
  }
  const walls = Array.from({ length: ALL_SIDES + 1 }, (_, sides) =>
    COLUMNS.map((side) => (sides & side ? 0 : 1)).join(' '),
  );
  const column = (x: number): string =>
    Array.from({ length: height }, (_, y) => `${x} ${y} ${walls[maze.sidesAt((height - 1 - y) * width + x)]}\n`).join(
      '',
    );
  return accept(Array.from({ length: width }, (_, x) => column(x)).join(''));
}
