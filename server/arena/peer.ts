import type { Push, PushType } from '../../shared/protocol/pushes.ts';

/** The far end of a connection, as the arena knows it. */
export interface Peer {
  readonly address: string;
  readonly carrier: Carrier;
  /** This connection's name at its carrier. */
  readonly id: string;
}

/** A transport. It encodes a push once, however many peers get it. */
export interface Carrier {
  deliver(ids: readonly string[], type: PushType, body: object): void;
}

export function push<T extends PushType>(peers: Iterable<Peer>, type: T, body: Push<T>): void {
  const byCarrier = new Map<Carrier, string[]>();
  for (const { carrier, id } of peers) {
    const ids = byCarrier.get(carrier);
    if (ids) ids.push(id);
    else byCarrier.set(carrier, [id]);
  }
  for (const [carrier, ids] of byCarrier) carrier.deliver(ids, type, body);
}
