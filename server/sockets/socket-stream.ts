import type { Duplex } from 'node:stream';

/** A socket with its private handle, which is gone once the socket is closed. */
export interface SocketStream extends Duplex {
  readonly _handle?: {
    /** It is -1 on Windows. */
    readonly fd?: number;
    useUserBuffer?(buffer: Buffer): void;
  } | null;
}
