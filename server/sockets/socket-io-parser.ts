import { Decoder, type Packet, PacketType } from 'socket.io-parser';
import { SMALL_BYTES } from './request-queue.ts';

/** What the decoder puts after each event's name. */
export interface MeasuredEvent {
  readonly bytes: number;
  /** A large event's `[name, payload]`, still as text. The event itself is then an empty stand-in. */
  readonly json?: string;
}

/** Measures each event, and leaves a large one to be parsed in its turn. */
class MeasuringDecoder extends Decoder {
  #bytes = 0;
  #json: string | undefined;

  constructor() {
    super({ maxAttachments: 1 });
    this.on('decoded', (packet) => {
      if (packet.type === PacketType.EVENT)
        packet.data.splice(1, 0, { bytes: this.#bytes, json: this.#json } satisfies MeasuredEvent);
      this.#bytes = 0;
      this.#json = undefined;
    });
  }

  override add(data: string | Buffer): void {
    this.#bytes += Buffer.byteLength(data);
    const header = this.#bytes > SMALL_BYTES && typeof data === 'string' && data.match(/^2\d{0,15}(?=\[)/)?.[0];
    if (header) this.#json = String(data).slice(header.length);
    super.add(header ? `${header}[""]` : data);
  }
}

/** The server sends no binary data, so there is no need to search every reply for some. */
class PlainEncoder {
  encode({ type, nsp, id, data }: Packet): string[] {
    // An event is a push, whose fields are JSON already.
    const json = type === PacketType.EVENT ? `["${data[0]}",${data[1]}]` : (JSON.stringify(data) ?? '');
    return [`${type}${nsp && nsp !== '/' ? `${nsp},` : ''}${id ?? ''}${json}`];
  }
}

/** Socket.IO's own format, read and written so that large messages are cheap. */
export const PARSER = { Decoder: MeasuringDecoder, Encoder: PlainEncoder };
