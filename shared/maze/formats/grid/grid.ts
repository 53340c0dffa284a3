import { accept, type Refusal, type Result, refuse } from '../../../protocol/refusal.ts';
import { indexOf } from '../../maze.ts';
import {
  type Draft,
  type Given,
  type Mark,
  type MazeFile,
  quote,
  refuseLine,
  refuseSymbol,
  settle,
  squaresOf,
} from '../draft.ts';
import type { Line } from '../header.ts';
import { isSameMaze } from '../same-maze.ts';
import type { Sheet } from '../sheet.ts';
import { usualEnds } from './conventions.ts';
import { readDigits } from './digits.ts';
import { type Frame, frameOf } from './frame.ts';
import { type Census, closestLegends, countOf, type Legend, symbolsOf } from './legends.ts';
import { oneCharacterEach } from './squares.ts';

const MOST_DOUBTFUL_EXITS = 9;

/** Reads a grid of symbols by every legend that fits it, and accepts it where they leave just one maze. */
export function readGrid(spaced: Sheet, given: Given): Result<MazeFile> {
  const squeezed = oneCharacterEach(spaced);
  if (!squeezed.ok) return squeezed;
  const sheet = squeezed.value;
  const census = censusOf(sheet.rows);
  const format = given.format ?? (sheet.header.isMovingAi ? 'movingai' : undefined);
  const drafts = closestLegends(census, format).map((legend) => draftOf(sheet, legend, census, given));
  const [oneIsFloor, oneIsWall] = ['binary', 'digits'].map((name) =>
    drafts.flatMap((draft) => (draft.ok && draft.value.format === name ? [draft.value] : [])).at(0),
  );
  if (oneIsFloor && oneIsWall) return readDigits(oneIsFloor, oneIsWall, sheet.header, given);
  return onlyReading(drafts.map((draft) => (draft.ok ? settle(draft.value, given) : draft)));
}

function onlyReading(readings: readonly Result<MazeFile>[]): Result<MazeFile> {
  const [first, ...others] = readings.flatMap((reading) => (reading.ok ? [reading.value] : []));
  if (!first) return readings[0] ?? refuse('bad_maze', 'There is no maze in this file.');
  const rival = others.find(({ maze }) => !isSameMaze(maze, first.maze));
  if (!rival) return accept(first);
  const flags =
    rival.format === first.format
      ? '--entrance X,Y and --exit X,Y'
      : `--format ${first.format} or --format ${rival.format}`;
  return refuse('bad_maze', `The symbols here can be read as two different mazes. Give ${flags}.`);
}

/** Spaces count only between other symbols; at the ends of a row they may be margin. */
function censusOf(rows: readonly Line[]): Census {
  const counts = new Uint32Array(2 ** 16);
  const present: number[] = [];
  for (const row of rows) {
    const text = row.text.trim();
    for (let x = 0; x < text.length; x++) {
      const code = text.charCodeAt(x);
      if (counts[code] === 0) present.push(code);
      counts[code] = (counts[code] ?? 0) + 1;
    }
  }
  return new Map(present.map((code) => [String.fromCharCode(code), counts[code] ?? 0]));
}

function draftOf(sheet: Sheet, legend: Legend, census: Census, given: Given): Result<Draft> {
  const stranger = refuseStrangers(sheet, legend, census, given);
  if (stranger) return stranger;
  const framed = frameOf(sheet, legend, census, given);
  if (!framed.ok) return framed;
  const frame = framed.value;
  const cells = cellsOf(frame, legend, given);
  if (!cells.ok) return cells;
  const entrances = marksOf(frame, legend.entrance, 2);
  const exits = marksOf(frame, legend.exit, given.limits.mazeExits + 1);
  const fault = refuseTitle(sheet, legend, frame) ?? refuseManyExits(legend, exits, given);
  if (fault) return fault;
  const walls = { width: frame.width, height: frame.height, cells: cells.value, entrances, exits };
  return accept({
    ...walls,
    format: legend.format,
    kind: 'blocks',
    convention: (known) => usualEnds(walls, legend, sheet.header, known),
  });
}

/** Where even the closest legend explains little, no one square is to blame. */
function refuseStrangers({ rows: [first] }: Sheet, legend: Legend, census: Census, given: Given): Refusal | undefined {
  const symbols = [...census.keys()].join('').replace(' ', '');
  const strangers = countOf(census, symbols) - countOf(census, symbolsOf(legend).replace(' ', ''));
  if (!first || strangers <= Math.max(2, squaresOf(given).length, countOf(census, symbols) / 2)) return undefined;
  const expected = given.format ? `a ${given.format} maze` : 'a maze in any known format';
  return refuseLine(first.number, `${quote(first.text.trim())} does not begin ${expected}. See docs/mazes.md.`);
}

function cellsOf({ rows, width, height }: Frame, legend: Legend, given: Given): Result<Uint8Array> {
  const [WALL, FLOOR, UNKNOWN] = [0, 1, 2];
  const meanings = new Uint8Array(2 ** 16).fill(UNKNOWN);
  for (const symbol of symbolsOf(legend)) meanings[symbol.charCodeAt(0)] = legend.wall.includes(symbol) ? WALL : FLOOR;
  // Whatever stands where the user says that an end is, is its mark.
  const named = new Set(squaresOf(given).map((end) => indexOf({ width, height }, end)));
  const cells = new Uint8Array(width * height);
  for (const [y, { number, text }] of rows.entries()) {
    for (let x = 0; x < width; x++) {
      const meaning = meanings[text.charCodeAt(x)];
      if (meaning === UNKNOWN && !named.has(y * width + x)) {
        return refuseSymbol(text.charAt(x), { x, y, line: number });
      }
      cells[y * width + x] = Number(meaning !== WALL);
    }
  }
  return accept(cells);
}

function marksOf({ rows }: Frame, symbol: string, most: number): Mark[] {
  const marks: Mark[] = [];
  for (const [y, { number, text }] of symbol ? rows.entries() : []) {
    for (let x = text.indexOf(symbol); x >= 0 && marks.length < most; x = text.indexOf(symbol, x + 1)) {
      marks.push({ x, y, line: number });
    }
  }
  return marks;
}

/** Pacman's dots are food, and an X or a T that stands more than once is as likely to be a wall. */
function refuseManyExits(legend: Legend, exits: readonly Mark[], given: Given): Refusal | undefined {
  const [, second] = exits;
  if (!second || legend.isBorderless || !'.XT'.includes(legend.exit)) return undefined;
  if (legend.exit !== '.' && exits.length > MOST_DOUBTFUL_EXITS) {
    return refuseLine(
      second.line,
      `"${legend.exit}" stands too often to be the exit, and the wall is "${legend.wall}".`,
    );
  }
  if (given.exits) return undefined;
  return refuseLine(second.line, `a second "${legend.exit}", so it is unclear which is the exit. Give --exit X,Y.`);
}

/** To drop a row as a title would shift every square. */
function refuseTitle({ touching, header }: Sheet, { wall, floor }: Legend, { width }: Frame): Refusal | undefined {
  const fillingOf = (field: string): number => {
    const filling = [...field].filter((symbol) => (wall + floor).includes(symbol)).length;
    return 2 * filling >= field.length && !/[2-9]/.test(field) ? filling : 0;
  };
  const doubtful = touching.find(({ text }) => {
    const fillings =
      text
        .toUpperCase()
        .match(/[^\s,;]+/g)
        ?.map(fillingOf) ?? [];
    const filling = fillings.reduce((total, each) => total + each, 0);
    return 2 * filling >= Math.max(width, 3) && filling >= fillings.filter((each) => each === 0).length;
  });
  if (!doubtful || header.sizes.length > 0) return undefined;
  return refuseLine(
    doubtful.number,
    `${quote(doubtful.text)} may be a row or a title. Correct the row, or set the title off with an empty line.`,
  );
}
