import { writeSync } from 'node:fs';
import type { SocketStream } from './socket-stream.ts';

export type OnSent = (error?: Error) => void;

/** Writes to a socket straight through the system while nothing waits to be sent, which is cheaper. Not for TLS. */
export class DirectWriter {
  readonly #stream: SocketStream;
  /** Once the stream is no longer writable, this number may be another file's. */
  readonly #fd: number;

  constructor(stream: SocketStream) {
    this.#stream = stream;
    this.#fd = stream._handle?.fd ?? -1;
  }

  /** What cannot go at once is copied, so `bytes` may be overwritten afterwards. */
  write(bytes: Buffer, start: number, end: number, onSent?: OnSent): void {
    const stream = this.#stream;
    const isClear = !onSent && this.#fd >= 0 && stream.writable && stream.writableLength === 0;
    const unsent = isClear ? start + this.#tryWrite(bytes, start, end) : start;
    if (unsent === end) return;
    // As a string, since a small copy from Node's pool would keep 8 KiB alive for a slow reader.
    stream.write(bytes.toString('latin1', unsent, end), 'latin1', onSent as (error?: Error | null) => void);
  }

  #tryWrite(bytes: Buffer, start: number, end: number): number {
    try {
      return writeSync(this.#fd, bytes, start, end - start);
    } catch {
      // The stream then waits for room, or reports the fault.
      return 0;
    }
  }
}
