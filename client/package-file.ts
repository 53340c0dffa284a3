import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

/** A file that the package ships as it is, and so is not beside the compiled code. */
export function packageFile(path: string): string {
  return join(dirname(createRequire(import.meta.url).resolve('mazerace/package.json')), path);
}
