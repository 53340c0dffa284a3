import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import type { LibraryEntry } from '../../shared/protocol/routes.ts';

export interface LibraryFile extends LibraryEntry {
  readonly path: string;
}

/** The mazes that come with the package, easiest first. */
export function readLibrary(): LibraryFile[] {
  const require = createRequire(import.meta.url);
  const folder = join(dirname(require.resolve('mazerace/package.json')), 'mazes');
  const entries: (LibraryEntry & { file: string })[] = require(join(folder, 'library.json'));
  return entries.map(({ file, ...entry }) => ({ ...entry, path: join(folder, file) }));
}
