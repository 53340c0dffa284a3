import { Decoder, type Packet, PacketType } from 'socket.io-parser';

/** Socket.IO's own format, with two changes that keep large messages cheap. */
export function weighingParser(messageBytes: number): object {
  /** Puts each event's size in bytes after its name. An event past the limit is not parsed: its size will refuse it. */
  class WeighingDecoder extends Decoder {
    #bytes = 0;

    constructor() {
      super({ maxAttachments: 1 });
      this.on('decoded', (packet) => {
        if (packet.type === PacketType.EVENT) packet.data.splice(1, 0, this.#bytes);
        this.#bytes = 0;
      });
    }

    override add(data: string | Buffer): void {
      this.#bytes += Buffer.byteLength(data);
      if (this.#bytes <= messageBytes || typeof data !== 'string') super.add(data);
      else super.add(`${data.match(/^2\d{0,15}(?=\[)/)?.[0] ?? ''}[""]`);
    }
  }

  /** The server sends no binary data, so there is no need to search every reply for some. */
  class PlainEncoder {
    encode({ type, nsp, id, data }: Packet): string[] {
      return [
        `${type}${nsp && nsp !== '/' ? `${nsp},` : ''}${id ?? ''}${data === undefined ? '' : JSON.stringify(data)}`,
      ];
    }
  }

  return { Decoder: WeighingDecoder, Encoder: PlainEncoder };
}
