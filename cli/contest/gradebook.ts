import { existsSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { makeGradesCsv } from '../../shared/rules/grades.ts';
import { parseSheet } from '../../shared/rules/sheet.ts';
import { explaining, OUTPUTS, writeWhole } from './out-folder.ts';
import type { Results } from './results.ts';

/** People type into a gradebook, so one that differs is set aside. Returns a remark if its style marks go with it. */
export function writeGradebook({ standings, mazes }: Results, out: string): string | undefined {
  const [path, aside] = [join(out, OUTPUTS.grades), join(out, OUTPUTS.previousGrades)];
  const grades = makeGradesCsv(
    standings,
    mazes.map(({ name }) => name),
  );
  const before = existsSync(path) ? explaining(path, () => readFileSync(path, 'utf8')) : grades;
  if (before !== grades) explaining(path, () => renameSync(path, aside));
  writeWhole(path, grades);
  if (hasStyleMarks(grades) || !hasStyleMarks(before)) return undefined;
  return `The gradebook had style marks, and now has none. They are in ${aside}: give a copy of it with --style.`;
}

function hasStyleMarks(gradebook: string): boolean {
  const sheet = parseSheet(gradebook, ['style']);
  return sheet.ok && sheet.value.rows.some(({ cells }) => cells.style !== undefined);
}
