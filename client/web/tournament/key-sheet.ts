import { stringify } from 'csv-stringify/browser/esm/sync';
import { download } from '../ui/download.ts';
import type { EntrantKeys } from './entrant-keys.ts';
import { entrantCommand, entrantPath } from './paths.ts';

/** One row an entrant, ready for a mail merge. No name can start a formula. */
export function downloadKeys(id: string, entrants: EntrantKeys): void {
  const rows = entrants.map(({ name, key }) => [
    name,
    key,
    location.origin + entrantPath(id, key),
    entrantCommand(id, key),
  ]);
  const safely = { bom: true, escape_formulas: true, quoted: true };
  download('keys.csv', stringify([['name', 'key', 'link', 'command'], ...rows], safely));
}
