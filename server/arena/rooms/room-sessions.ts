import type { Finish } from '../../../shared/protocol/pushes.ts';
import { coalesce } from '../../work/coalesce.ts';
import type { ServerContext } from '../context.ts';
import type { Peer } from '../peer.ts';

/** What a room needs of a player's session. */
export interface SessionListener {
  readonly peer: Peer;
  readonly runId: number;
  readonly tokenHash: string;
  /** The version of the run that its claim on the seat took. */
  readonly claim: number;
  /** Its race's count of removals, as read before that claim. */
  readonly removalsAtJoin: number;
  /** Each of these may be called again, and then does nothing. */
  onStart(): void;
  onFinish(): void;
  onReplaced(): void;
  /** Its seat was freed before the start. */
  onRemoved(): void;
  /** Its run is stored as given up, perhaps by somebody else. */
  onStopped(reason: string | undefined): void;
  /** True if it is answering a request, and will push this itself after the reply. */
  defersFinish(finish: Finish): boolean;
}

/** The sessions of one race's players on this server. */
export class RoomSessions {
  readonly #context: ServerContext;
  readonly #raceId: string;
  readonly #bySeat = new Map<string, SessionListener>();

  constructor(context: ServerContext, raceId: string) {
    this.#context = context;
    this.#raceId = raceId;
  }

  [Symbol.iterator](): Iterator<SessionListener> {
    return this.#bySeat.values();
  }

  /** False if a later claim holds the seat: two joins can finish loading in another order than they claimed it. */
  add(session: SessionListener): boolean {
    const sitting = this.#bySeat.get(keyOf(session));
    if (sitting && sitting.claim > session.claim) {
      session.onReplaced();
      return false;
    }
    sitting?.onReplaced();
    this.#bySeat.set(keyOf(session), session);
    return true;
  }

  delete(session: SessionListener): void {
    if (this.#bySeat.get(keyOf(session)) === session) this.#bySeat.delete(keyOf(session));
  }

  /** Tells those whose seat has been freed or stopped, through any server. */
  readonly checkRemovals = coalesce(async () => {
    // Whoever sits down during the reading may be missing from it.
    const sessions = [...this];
    if (sessions.length === 0) return;
    const seats = await this.#context.store.seats.all(this.#raceId);
    const stored = new Map(seats.map((seat) => [keyOf({ runId: seat.id, tokenHash: seat.tokenHash ?? '' }), seat]));
    for (const session of sessions) {
      const seat = stored.get(keyOf(session));
      if (!seat) session.onRemoved();
      // Under some rules, a run that is stopped has finished.
      else if (seat.status === 'resigned' || seat.status === 'finished') session.onStopped(seat.reason ?? undefined);
    }
  });
}

/** The id alone would not do: a seat can be given a new key. */
function keyOf({ runId, tokenHash }: Pick<SessionListener, 'runId' | 'tokenHash'>): string {
  return `${runId} ${tokenHash}`;
}
