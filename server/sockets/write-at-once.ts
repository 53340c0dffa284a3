import { writeSync } from 'node:fs';
import type { Writable } from 'node:stream';
import type { SocketStream } from './socket-stream.ts';

export type OnSent = (error?: Error) => void;

/** Writes part of a buffer straight to the system while nothing waits to be sent, and a copy otherwise. Not for TLS. */
export function writeAtOnce(stream: SocketStream, bytes: Buffer, start: number, end: number): void {
  const fd = stream._handle?.fd ?? -1;
  const isClear = fd >= 0 && stream.writable && stream.writableLength === 0;
  const unsent = isClear ? start + tryWrite(fd, bytes, start, end) : start;
  if (unsent < end) writeCopy(stream, bytes, unsent, end);
}

/** As a string, since a small copy from Node's pool would keep 8 KiB alive for a slow reader. */
export function writeCopy(stream: Writable, bytes: Buffer, start: number, end: number, onSent?: OnSent): void {
  stream.write(bytes.toString('latin1', start, end), 'latin1', onSent as (error?: Error | null) => void);
}

function tryWrite(fd: number, bytes: Buffer, start: number, end: number): number {
  try {
    return writeSync(fd, bytes, start, end - start);
  } catch {
    // The stream then waits for room, or reports the fault.
    return 0;
  }
}
