import { CsvError, parse } from 'csv-parse/browser/esm/sync';
import { accept, type Refusal, type Result, refuse } from '../protocol/refusal.ts';

const SEPARATORS = [',', ';', '\t', '|'];
/** Titles and notes may stand above the header, for this many rows. */
const HEADER_WITHIN_ROWS = 20;
/** Headings that stand for `name` in a sheet that has no such column. */
const NAME_SYNONYM = /^(names|(entrant|student|team|player)s?|(entrant|student|team|player|full)[ _-]?name)$/;

export interface SheetRow<Column extends string> {
  readonly line: number;
  /** An empty cell is left out. */
  readonly cells: Readonly<Partial<Record<Column | 'name', string>>>;
}

/** A table with one person or team a row. */
export interface Sheet<Column extends string> {
  readonly rows: readonly SheetRow<Column>[];
  /** The headings that were not asked for, as they were written. */
  readonly otherColumns: readonly string[];
}

interface Line {
  readonly number: number;
  readonly cells: readonly string[];
}

interface Header extends Line {
  readonly separator: string;
  readonly columns: readonly string[];
  readonly known: number;
}

/**
 * Reads a table as a spreadsheet saves or copies it, by the headings `name` and `columns` in any order and letter case.
 * A text with no header is a list of names.
 */
export function parseSheet<Column extends string>(saved: string, columns: readonly Column[]): Result<Sheet<Column>> {
  const text = saved
    .replace(/^\ufeff/, '')
    .replace(/\r\n?/g, '\n')
    .replaceAll('\u00a0', ' ');
  const garbled = text.search(/[\0\ufffd]/);
  if (garbled >= 0) {
    return refuseLine(text.slice(0, garbled).split('\n').length, 'this is not UTF-8 text. Save it as "CSV UTF-8".');
  }
  const header = findHeader(text, ['name', ...columns]);
  return header ? readTable(text, header, ['name', ...columns]) : readList(text);
}

export function refuseLine(line: number, cause: string): Refusal {
  return refuse('bad_message', `line ${line}: ${cause}`);
}

/** The row, under whichever separator, that has the most of the wanted headings. */
function findHeader(text: string, wanted: readonly string[]): Header | undefined {
  const top = text
    .split('\n')
    .map((line, index) => ({ line, number: index + 1 }))
    .filter(({ line }) => /[^\s,;|"]/.test(line))
    .slice(0, HEADER_WITHIN_ROWS);
  const candidates = top.flatMap(({ line, number }, place) =>
    SEPARATORS.flatMap((separator): Header[] => {
      const split = splitLines(line, separator);
      const cells = (split.ok && split.value[0]?.cells) || [];
      const columns = cells.map((cell) => cell.toLowerCase());
      // Further down a plain list, "Student" is somebody's name, and not a heading.
      if (!columns.includes('name') && (place === 0 || cells.filter(Boolean).length > 1)) {
        const synonym = columns.findIndex((column) => NAME_SYNONYM.test(column));
        if (synonym >= 0) columns[synonym] = 'name';
      }
      const known = wanted.filter((column) => columns.includes(column)).length;
      return columns.includes('name') ? [{ number, cells, separator, columns, known }] : [];
    }),
  );
  return candidates.toSorted((a, b) => b.known - a.known)[0];
}

function readTable<Column extends string>(
  text: string,
  header: Header,
  wanted: readonly string[],
): Result<Sheet<Column>> {
  const { columns, separator } = header;
  const twice = wanted.find((column) => columns.indexOf(column) !== columns.lastIndexOf(column));
  if (twice) return refuseLine(header.number, `two columns are headed "${twice}".`);
  const body = text.split('\n').fill('', 0, header.number).join('\n');
  if (columns.length === 1) return readList(body);
  const lines = splitLines(body, separator);
  if (!lines.ok) return lines;

  const rows: SheetRow<Column>[] = [];
  for (const { number, cells } of lines.value) {
    if (cells.join() === header.cells.join()) continue;
    if (cells.slice(columns.length).some(Boolean)) {
      return refuseLine(number, `more cells than the header has. Put a cell that holds "${separator}" in quotes.`);
    }
    const filled = columns.flatMap((column, at) => (cells[at] && wanted.includes(column) ? [[column, cells[at]]] : []));
    rows.push({ line: number, cells: Object.fromEntries(filled) });
  }
  const otherColumns = header.cells.filter((heading, at) => heading && !wanted.includes(columns[at] ?? ''));
  return accept({ rows, otherColumns });
}

/** One name a line. "Lovelace, Ada" is a name; two cells in a row leave it open which of them is. */
function readList<Column extends string>(text: string): Result<Sheet<Column>> {
  const rows: SheetRow<Column>[] = [];
  for (const [index, line] of text.split('\n').entries()) {
    const cell = line.replace(/^[\s,;]+/, '').replace(/(?<![\s,;])[\s,;]+$/, '');
    const quoted = /^"((?:[^"]|"")*)"$/.exec(cell)?.[1]?.replaceAll('""', '"').trim();
    if (quoted === undefined && /[\t;]|,\S|",/.test(cell)) {
      const advice = 'Give the names alone, or put a header row on top that calls their column "name".';
      return refuseLine(index + 1, `several cells, and no heading that says which is the name. ${advice}`);
    }
    const name = quoted ?? cell;
    if (name) rows.push({ line: index + 1, cells: { name } as SheetRow<Column>['cells'] });
  }
  return accept({ rows, otherColumns: [] });
}

/** The rows that hold anything. */
function splitLines(text: string, delimiter: string): Result<Line[]> {
  const lines: Line[] = [];
  let number = 1;
  try {
    parse(text, {
      delimiter,
      trim: true,
      // A typed command may hold quotes of its own: python3 -c "import bot"
      relax_quotes: true,
      relax_column_count: true,
      on_record(cells: string[], { lines: lastLine }): null {
        if (cells.some((cell) => cell.trim())) lines.push({ number, cells: cells.map((cell) => cell.trim()) });
        number = lastLine + 1;
        return null;
      },
    });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    if (error.code === 'CSV_QUOTE_NOT_CLOSED') return refuseLine(number, 'a quotation mark is not closed.');
    return refuseLine(
      number,
      'a cell goes on after its closing quotation mark. Quote all of it, and double those inside.',
    );
  }
  return accept(lines);
}
