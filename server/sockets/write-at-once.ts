import { writeSync } from 'node:fs';
import type { Duplex } from 'node:stream';

/** Node's own name for a socket's file descriptor. It is -1 on Windows, and gone once the socket is closed. */
interface SocketStream extends Duplex {
  readonly _handle?: { readonly fd?: number } | null;
}

/** As `stream.write` for Latin-1 text, but straight to the system while nothing waits to be sent. Not for TLS. */
export function writeAtOnce(stream: SocketStream, text: string): void {
  const fd = stream._handle?.fd ?? -1;
  const written = fd >= 0 && stream.writable && stream.writableLength === 0 ? tryWrite(fd, text) : 0;
  if (written < text.length) stream.write(text.slice(written), 'latin1');
}

function tryWrite(fd: number, text: string): number {
  try {
    return writeSync(fd, text, null, 'latin1');
  } catch {
    // The stream then waits for room, or reports the fault.
    return 0;
  }
}
