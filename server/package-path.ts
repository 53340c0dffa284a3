import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

/** A file that ships with mazerace, found alike from the source and from `dist/`. */
export function packagePath(path: string): string {
  return join(dirname(createRequire(import.meta.url).resolve('mazerace/package.json')), path);
}
