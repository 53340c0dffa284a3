import { createReadStream } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { getSystemErrorMap } from 'node:util';
import { InputError } from './exit.ts';

/** A file's text. No more than `mostBytes` is ever read, whatever kind of file it is. */
export async function readText(path: string, mostBytes: number): Promise<string> {
  const bytes = await buffer(createReadStream(path, { end: mostBytes, highWaterMark: 1 << 20 })).catch(explain(path));
  if (bytes.length > mostBytes) throw new InputError(`${path} is past the limit of ${mostBytes} bytes.`);
  return new TextDecoder().decode(bytes);
}

export async function writeText(path: string, text: string): Promise<void> {
  await writeFile(path, text).catch(explain(path));
}

/** For `catch`: turns a system's error about `subject` into one line. */
export function explain(subject: string): (error: NodeJS.ErrnoException) => never {
  return (error) => {
    const cause = getSystemErrorMap().get(error.errno ?? 0)?.[1];
    throw cause ? new InputError(`${subject}: ${cause}.`) : error;
  };
}
