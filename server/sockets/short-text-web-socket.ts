import type { Duplex, Writable } from 'node:stream';
import { WebSocket } from 'ws';
import { DirectWriter, type OnSent } from './direct-writer.ts';
import { interceptReads } from './intercept-reads.ts';
import { SMALL_BYTES } from './request-queue.ts';

type Data = Parameters<WebSocket['send']>[0];

/** The parser inside `ws`. Its fields are private: if a later version lacks them, that version reads every frame. */
interface Receiver extends Writable {
  readonly _state?: number;
  readonly _bufferedBytes?: number;
  readonly _fragmented?: number;
}

// The header of a frame, by RFC 6455, section 5.2.
const WHOLE_TEXT = 0x81;
const MASKED = 0x80;
const LENGTH_FOLLOWS = 126;
const MAX_LENGTH = 0xffff;
const MASK_BYTES = 4;
/** A server's frames have no mask, so their header is two bytes, and two more for a long length. */
const MAX_HEADER_BYTES = 4;

const MAX_ASCII = 0x7f;
/** Each unit of a string takes at most three bytes in UTF-8. */
const MAX_SENT_CHARACTERS = MAX_LENGTH / 3;

/** One for all sockets, since a frame is sent or copied before the next is made. */
const WRITE_BUFFER = Buffer.allocUnsafeSlow(MAX_HEADER_BYTES + MAX_LENGTH);

/**
 * Nearly every message is short text, which this reads and writes itself, and leaves the rest to `ws`. That saves
 * time, and garbage too: `ws` keeps a slow sender's messages alive until a full collection. It is for a server without
 * compression.
 */
export class ShortTextWebSocket extends WebSocket {
  /** Is offered short ASCII text that arrives alone. What it takes, by returning true, is not emitted as a `message`. */
  onShortText: ((text: string) => boolean) | undefined;
  #writer: DirectWriter | undefined;

  /** Call it once the socket is open. A stream has one short read in a turn of the event loop, so this is fair too. */
  useStream(stream: Duplex): void {
    this.#writer = new DirectWriter(stream);
    const { _receiver: receiver } = this as { _receiver?: Receiver };
    if (receiver) interceptReads(stream, () => isBetweenMessages(receiver), this.#take.bind(this));
  }

  #take(bytes: Buffer, length: number): boolean {
    if (!this.onShortText || this.readyState !== WebSocket.OPEN) return false;
    const text = shortTextIn(bytes, length);
    return text !== undefined && this.onShortText(text);
  }

  /** In one write. `ws` hands a frame's header and its text to the stream apart, and Node then has to join them. */
  override send(data: Data, options?: object | OnSent, onSent?: OnSent): void {
    const writer = this.#writer;
    if (!writer || this.readyState !== WebSocket.OPEN || typeof options === 'object' || !fitsWriteBuffer(data))
      return void super.send(data, options as object, onSent);
    const end = MAX_HEADER_BYTES + WRITE_BUFFER.write(data, MAX_HEADER_BYTES);
    const start = putHeader(end - MAX_HEADER_BYTES);
    writer.write(WRITE_BUFFER, start, end, options ?? onSent);
  }
}

function isBetweenMessages({ writableLength, _state, _bufferedBytes, _fragmented }: Receiver): boolean {
  return writableLength === 0 && _state === 0 && _bufferedBytes === 0 && _fragmented === 0;
}

/** If the first `length` bytes are exactly one frame of short ASCII text. They are unmasked in place. */
function shortTextIn(bytes: Buffer, length: number): string | undefined {
  if (length > SMALL_BYTES || length < 2 + MASK_BYTES || bytes[0] !== WHOLE_TEXT) return undefined;
  const shortLength = (bytes[1] as number) - MASKED;
  if (shortLength < 0 || shortLength > LENGTH_FOLLOWS) return undefined;
  const mask = shortLength === LENGTH_FOLLOWS ? 4 : 2;
  const start = mask + MASK_BYTES;
  if (start + (shortLength === LENGTH_FOLLOWS ? bytes.readUInt16BE(2) : shortLength) !== length) return undefined;
  let allBits = 0;
  for (let at = start; at < length; at++) {
    const byte = (bytes[at] as number) ^ (bytes[mask + ((at - start) % MASK_BYTES)] as number);
    bytes[at] = byte;
    allBits |= byte;
  }
  // A mask of zeros, so that `ws` can still read the frame.
  bytes.writeUInt32BE(0, mask);
  return allBits <= MAX_ASCII ? bytes.toString('latin1', start, length) : undefined;
}

function fitsWriteBuffer(data: Data): data is string {
  return typeof data === 'string' && data.length <= MAX_SENT_CHARACTERS;
}

/** Puts a header just before the text in the write buffer. Returns where it starts. */
function putHeader(length: number): number {
  const start = length < LENGTH_FOLLOWS ? MAX_HEADER_BYTES - 2 : 0;
  WRITE_BUFFER[start] = WHOLE_TEXT;
  WRITE_BUFFER[start + 1] = Math.min(length, LENGTH_FOLLOWS);
  if (length >= LENGTH_FOLLOWS) WRITE_BUFFER.writeUInt16BE(length, 2);
  return start;
}
