import { accept, type Result } from '../../../protocol/refusal.ts';
import { LONG_FIELD, quote, refuseLine } from '../draft.ts';
import type { Line } from '../header.ts';
import { indentOf, isEmpty, type Sheet } from '../sheet.ts';

const SEPARATORS = [',', ';', '\t', '|'];

/** The sheet with one character to a square, in capitals, however its author spaced them. */
export function oneCharacterEach(sheet: Sheet): Result<Sheet> {
  const texts = sheet.rows.filter((row) => !isEmpty(row)).map(({ text }) => text);
  const mostRows = (test: (text: string) => boolean): boolean => 2 * texts.filter(test).length > texts.length;
  const separator = SEPARATORS.find((each) => mostRows((text) => isSeparatedBy(each, text)));
  const tabbed = separator ? undefined : sheet.rows.find(({ text }) => text.trim().includes('\t'));
  if (tabbed)
    return refuseLine(
      tabbed.number,
      `a tab in ${quote(tabbed.text.replaceAll('\t', '→'))} may stand for any number of squares. Use spaces.`,
    );

  let squeeze = (text: string): string => text;
  if (separator) squeeze = (text) => text.split(separator).map(squareOfField).join('');
  else if (mostRows(isSpacedOut) && hasVisibleFloor(texts)) {
    squeeze = (text) => text.trim().split(/\s+/).map(squareOfField).join('');
  } else if (isTwoWide(texts, sheet)) squeeze = halve(indentOf(texts));
  const rewrite = (lines: readonly Line[]): Line[] =>
    lines.map(({ number, text }) => ({ number, text: squeeze(text).toUpperCase() }));
  return accept({ ...sheet, rows: rewrite(sheet.rows), above: rewrite(sheet.above), below: rewrite(sheet.below) });
}

function isSeparatedBy(separator: string, text: string): boolean {
  const fields = text.split(separator, 9);
  return fields.length > 1 && 2 * fields.filter((field) => squareOfField(field) === LONG_FIELD).length < fields.length;
}

function isSpacedOut(text: string): boolean {
  const fields = text.trim().split(/\s+/, 99);
  return fields.length > 1 && fields.every((field) => squareOfField(field) !== LONG_FIELD);
}

function squareOfField(field: string): string {
  if (field.length === 1) return field;
  const bare = field
    .trim()
    .replace(/^(["'])(.?)\1$/, '$2')
    .replace(/^([01])(?:\.0*)?(?:e\+?0+)?$/i, '$1');
  return bare.length > 1 ? LONG_FIELD : bare || ' ';
}

/** Where the floor has a symbol of its own, spaces only part the squares. */
function hasVisibleFloor(texts: readonly string[]): boolean {
  return texts.some((text) => /[01]|[.op_-] +[.op_#*xw-]|[#*xw] +[.o_-]/i.test(text.slice(0, 200)));
}

/**
 * Whether each square takes two characters, as "# " or as "##". A maze of upright walls or wide corridors can look
 * so by chance, so the size must say it, or an outer wall.
 */
function isTwoWide(texts: readonly string[], { header }: Sheet): boolean {
  const indent = indentOf(texts);
  const isPaired = (text: string): boolean => {
    for (let x = indent; x + 1 < text.length; x += 2) {
      if (text[x + 1] !== ' ' && text[x + 1] !== text[x] && !/^ [a-z]$/i.test(text.slice(x, x + 2))) return false;
    }
    return true;
  };
  if (!texts.every(isPaired)) return false;
  const halved = texts.map(halve(indent)).map((text) => text.trimEnd());
  const width = halved.reduce((most, text) => Math.max(most, text.length), 0);
  const longest = texts.reduce((most, text) => Math.max(most, text.trimEnd().length), 0);
  if (header.sizes.length > 0) {
    return header.sizes.some(
      (size) => size.height === texts.length && size.width === width && width < longest - indent,
    );
  }
  const wall = halved[0]?.[0] ?? ' ';
  const isWall = (text = ''): boolean => text.length > 2 && text.replaceAll(wall, '').length <= 1;
  const isFramed = isWall(halved[0]) && isWall(halved.at(-1)) && isWall(halved.map((text) => text[0]).join(''));
  return /[^\sw]/i.test(wall) && texts.length > 2 && texts[0] !== texts[1] && isFramed;
}

function halve(indent: number): (text: string) => string {
  return (text) => text.slice(indent).replace(/(.)(.?)/g, (_, one, other) => (one === ' ' ? other || one : one));
}
