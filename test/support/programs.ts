import { accessSync, constants } from 'node:fs';
import { delimiter, join } from 'node:path';

/**
 * The path of a program that some tests need. Where it is missing they are left out, and this says so;
 * with CI=true that is a failure instead.
 */
export function findProgram(names: string | string[], otherFolders: string[] = []) {
  const folders = [...otherFolders, ...(process.env.PATH ?? '').split(delimiter)];
  const found = [names]
    .flat()
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find(canRun);
  if (found) return found;
  const [name] = [names].flat();
  if (process.env.CI === 'true') throw new Error(`${name} is not installed, and CI must run the tests that need it.`);
  process.stderr.write(`LEFT OUT: the tests that need ${name}, which is not installed.\n`);
  return undefined;
}

function canRun(path: string) {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
