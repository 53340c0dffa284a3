import type { SocketStream } from './socket-stream.ts';

/** One for all sockets, since each read is dealt with before the next. It is as large as Node's own reads. */
const READ_BUFFER = Buffer.allocUnsafeSlow(64 * 1024);

/**
 * Offers each read to `take`, as the first `length` bytes of a buffer that the next read overwrites. What it does not
 * take, by returning false, goes on through the stream. So do the reads after it, until the stream is empty and its
 * reader `isIdle`. Node would otherwise allocate a buffer for every read.
 *
 * This is the `onread` option of `net.Socket`, which an HTTP server has no way to pass, so it sets the private fields
 * that the option sets. If a later Node lacks them, nothing is intercepted.
 */
export function interceptReads(
  stream: SocketStream,
  isIdle: () => boolean,
  take: (bytes: Buffer, length: number) => boolean,
): void {
  const symbols = Object.getOwnPropertySymbols(stream);
  const [buffer, callback] = ['kBuffer', 'kBufferCb'].map((name) => symbols.find((key) => key.description === name));
  if (!buffer || !callback || !stream._handle?.useUserBuffer) return;
  // True while reads are taken: the stream and its reader get nothing then, so they need no second look.
  let isCaughtUp = false;
  function onRead(length: number): boolean {
    isCaughtUp = (isCaughtUp || (stream.readableLength === 0 && isIdle())) && take(READ_BUFFER, length);
    // `push` returns false when the stream is full, which stops the reading until the stream is next read or resumed.
    return isCaughtUp || stream.push(copyOfRead(length));
  }
  Object.assign(stream, { [buffer]: READ_BUFFER, [callback]: onRead });
  stream._handle.useUserBuffer(READ_BUFFER);
}

/** Not from Node's pool, where each byte of a slow sender's unfinished message would keep 8 KiB alive. */
function copyOfRead(length: number): Buffer {
  return Buffer.from(READ_BUFFER.buffer.slice(0, length));
}
