import type { SocketStream } from './socket-stream.ts';

/** One for all sockets, since each read is dealt with before the next. It is as large as Node's own reads. */
const READ_BUFFER = Buffer.allocUnsafeSlow(64 * 1024);

/**
 * Offers each read to `take`, as the first `length` bytes of a buffer that the next read overwrites. What it does not
 * take, by returning false, goes on through the stream. Node would otherwise allocate a buffer for every read.
 *
 * This is the `onread` option of `net.Socket`, which an HTTP server has no way to pass, so it sets the private fields
 * that the option sets. If a later Node lacks them, nothing is intercepted.
 */
export function interceptReads(stream: SocketStream, take: (bytes: Buffer, length: number) => boolean): void {
  const symbols = Object.getOwnPropertySymbols(stream);
  const [buffer, callback] = ['kBuffer', 'kBufferCb'].map((name) => symbols.find((key) => key.description === name));
  if (!buffer || !callback || !stream._handle?.useUserBuffer) return;
  Object.assign(stream, {
    [buffer]: READ_BUFFER,
    // False stops the reading, until the stream is next read or resumed.
    [callback]: (length: number): boolean =>
      (stream.readableLength === 0 && take(READ_BUFFER, length)) || stream.push(copyOfRead(length)),
  });
  stream._handle.useUserBuffer(READ_BUFFER);
}

/** Not from Node's pool, where each byte of a slow sender's unfinished message would keep 8 KiB alive. */
function copyOfRead(length: number): Buffer {
  return Buffer.from(READ_BUFFER.buffer.slice(0, length));
}
