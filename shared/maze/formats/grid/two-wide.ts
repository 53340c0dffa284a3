import { accept, type Result, refuse } from '../../../protocol/refusal.ts';
import type { MazeHeader } from '../header.ts';
import { namedSymbols, type ReadSettings } from '../parsed-maze.ts';
import { indentOf } from '../text-grid.ts';
import { commonest, isMostly } from './rows.ts';

/** How a row becomes one character to a square, and what that takes for granted. */
export interface Spacing {
  readonly compact: (text: string) => string;
  readonly assumptions: readonly string[];
}

const UNCHANGED: Spacing = { compact: (text) => text, assumptions: [] };
const WALL_LIKE = /[^ .a-vyz]/gi;
const RAW_SYMBOLS = /^[WEX .]*$/i;
/** The symbols of raw and Pacman files, by their wall. They have a character to a square by definition. */
const ONE_WIDE_SYMBOLS = new Map([
  ['W', RAW_SYMBOLS],
  ['%', /^[%P. ]*$/i],
]);

/**
 * Programs print two characters to a square so that it looks square: "# " throughout, or "##" throughout. An ordinary
 * maze has both, and is neither. One may look so by chance, so the user, a size or an outer wall must say it.
 */
export function twoWideSpacing(texts: readonly string[], header: MazeHeader, settings: ReadSettings): Result<Spacing> {
  const indent = indentOf(texts);
  const rows = texts.map((text) => text.slice(indent).trimEnd());
  const halving: Spacing = { compact: (text) => halve(text.slice(indent)), assumptions: [] };
  const isSpaced = rows.every((row) => everyPair(row, (_, second) => second === ' '));
  const wall = settings.wall?.[0] ?? commonest(rows.slice(0, 9).join('').match(WALL_LIKE) ?? []) ?? '';
  const isPaired = isSpaced || rows.every((row) => everyPair(row, (first, second) => isDoubled(first, second, wall)));
  if (/^(\S)(\1| )$/.test(settings.wall ?? '')) {
    return isPaired
      ? accept(halving)
      : refuse('bad_maze', 'This --wall is two characters wide, but not every square is.');
  }
  const width = rows.reduce((most, row) => Math.max(most, Math.ceil(row.length / 2)), 0);
  // Digits often come in pairs by chance.
  if (!isPaired || !wall.trim() || (/\d/.test(wall) && !isSpaced) || width < 2 || settings.format === 'raw')
    return accept(UNCHANGED);
  if (header.sizes.length > 0) {
    return accept(
      header.sizes.some((size) => size.height === rows.length && size.width === width) ? halving : UNCHANGED,
    );
  }
  const isEnclosed = hasOuterWall(rows.map(halve));
  const withoutMarks = (row: string): string => row.replace(/[a-vyz]/gi, ' ').trimEnd();
  // Where the rows inside an outer wall come in pairs too, the walls and passages are simply two squares thick.
  const isThick =
    isEnclosed &&
    !isSpaced &&
    rows.every((row, y) => y % 2 === 0 || withoutMarks(row) === withoutMarks(rows[y - 1] ?? ''));
  if (rows.length < 2 || isThick || rows.join('').split(wall, 3).length < 3) return accept(UNCHANGED);

  const pair = isSpaced ? `${wall} ` : wall + wall;
  const isOneWide = rows.every((row) => ONE_WIDE_SYMBOLS.get(wall.toUpperCase())?.test(row));
  const assumed = { ...halving, assumptions: [`a square is two characters wide, as in "${pair}"`] };
  const isOneWideSaid = Boolean(namedSymbols(settings) || settings.format);
  // Nobody means an outer wall of "# # #" to be half gaps, whatever the flags.
  if (isEnclosed && !isOneWide && (isSpaced || !namedSymbols(settings))) return accept(assumed);
  if (isOneWideSaid || ((isOneWide || isRaw(rows)) && !isEnclosed)) {
    return accept({
      ...UNCHANGED,
      assumptions: [`each character is a square; for two to a square, give --wall "${pair}"`],
    });
  }
  return refuse(
    'bad_maze',
    `A square here may be one character wide or two. Give --wall "${wall}" for one, or --wall "${pair}" for two.`,
  );
}

/** Even one with more exits than walls, in which "X" is taken for the wall. */
function isRaw(rows: readonly string[]): boolean {
  const squares = rows.join('');
  return RAW_SYMBOLS.test(squares) && squares.match(/E/gi)?.length === 1;
}

function everyPair(row: string, test: (first: string, second: string) => boolean): boolean {
  for (let x = 0; x < row.length; x += 2) if (!test(row.charAt(x), row[x + 1] ?? ' ')) return false;
  return true;
}

/** A mark may be single, beside a space. */
function isDoubled(first: string, second: string, wall: string): boolean {
  return first === second || (/^( [a-z]|[a-z] )$/i.test(first + second) && first !== wall && second !== wall);
}

function halve(text: string): string {
  return text.replace(/(.)(.?)/g, (_, first, second) => (first === ' ' ? second || first : first));
}

function hasOuterWall(rows: readonly string[]): boolean {
  const [top = '', bottom = '', west] = [rows[0], rows.at(-1), rows.map((row) => row[0] ?? ' ').join('')];
  const wall = commonest([...top]) ?? ' ';
  const isWall = (side: string): boolean =>
    side.length > 2 && (isMostly(side, wall) || side.replaceAll(wall, '').length === 1);
  return !' .'.includes(wall) && [top, bottom, west].every(isWall);
}
