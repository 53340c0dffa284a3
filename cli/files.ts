import { createReadStream } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { text } from 'node:stream/consumers';
import { getSystemErrorMap } from 'node:util';
import { InputError } from './exit.ts';

/** A file's text. No more than `mostBytes` is ever read, whatever kind of file it is. */
export async function readText(path: string, mostBytes: number): Promise<string> {
  const stream = createReadStream(path, { end: mostBytes, highWaterMark: 1 << 20 });
  const content = await text(stream).catch(explain(path));
  if (stream.bytesRead > mostBytes) throw new InputError(`${path} is past the limit of ${mostBytes} bytes.`);
  return content;
}

export async function writeText(path: string, content: string): Promise<void> {
  await writeFile(path, content).catch(explain(path));
}

/** For `catch`: turns a system's error about `subject` into one line. */
export function explain(subject: string): (error: NodeJS.ErrnoException) => never {
  return (error) => {
    const cause = getSystemErrorMap().get(error.errno ?? 0)?.[1];
    throw cause ? new InputError(`${subject}: ${cause}.`) : error;
  };
}
