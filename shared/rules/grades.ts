import { stringify } from 'csv-stringify/browser/esm/sync';
import type { OverallStanding } from './overall-standings.ts';

/** The gradebook. Its byte order mark makes Excel read names as UTF-8, and no cell can start a formula. */
export function makeGradesCsv(standings: readonly OverallStanding[], roundNames: readonly string[]): string {
  const header = ['rank', 'name', 'marks', 'margin', 'style', 'total', 'too close to next', ...roundNames];
  const rows = standings.map((row) => [
    row.rank,
    row.name,
    ...[row.marks, row.margin, row.style, row.total].map(twoDecimals),
    row.tooCloseToNext ? 'yes' : 'no',
    ...roundNames.map((_, round) => twoDecimals(row.rounds[round] ?? null)),
  ]);
  // Quoting semicolons and tabs keeps a name in one cell where a spreadsheet splits on those.
  return stringify([header, ...rows], { bom: true, escape_formulas: true, quoted_match: /[;\t]/ });
}

function twoDecimals(value: number | null): string {
  return value === null ? '' : value.toFixed(2);
}
