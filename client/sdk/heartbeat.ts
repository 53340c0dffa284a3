import type { Accepted } from '../../shared/protocol/replies.ts';
import type { ProtocolSocket } from './protocol-socket.ts';

/** Together under two seconds, which is how soon a stall must show. */
const BEAT_MS = 500;
const STALL_MS = 1300;
/** The clock is read from the quickest of this many round trips, as that one has the least room for error. */
const TRIPS_KEPT = 8;

export interface HeartbeatListener {
  isWanted(): boolean;
  onStall(isStalled: boolean): void;
  onTime(reply: Accepted<'time'>, offsetMs: number): void;
}

/** How far the server's clock is ahead of this one, if it was read halfway through the round trip. */
export function clockOffset(sentAt: number, serverNow: number, answeredAt: number): number {
  return Math.round(serverNow - (sentAt + answeredAt) / 2);
}

/** Asks the time for as long as that is wanted, and closes the connection if an answer takes longer than `deadMs`. */
export async function keepHeartbeat(
  socket: ProtocolSocket,
  deadMs: number,
  listener: HeartbeatListener,
): Promise<void> {
  let trips: { ms: number; offsetMs: number }[] = [];
  let rest: ReturnType<typeof setTimeout> | undefined;
  void socket.lost.then(() => clearTimeout(rest));
  while (listener.isWanted()) {
    const timers = [setTimeout(() => listener.onStall(true), STALL_MS), setTimeout(() => socket.abandon(), deadMs)];
    const sentAt = Date.now();
    const reply = await socket.ask({ type: 'time' });
    const answeredAt = Date.now();
    for (const timer of timers) clearTimeout(timer);
    if (!reply) return;
    listener.onStall(false);
    // An older server refuses the request, which still shows that the connection works.
    if (reply.ok) {
      const trip = { ms: answeredAt - sentAt, offsetMs: clockOffset(sentAt, reply.now, answeredAt) };
      trips = [...trips.slice(1 - TRIPS_KEPT), trip];
      listener.onTime(reply, trips.reduce((best, each) => (each.ms < best.ms ? each : best)).offsetMs);
    }
    await new Promise((resume) => {
      rest = setTimeout(resume, BEAT_MS);
    });
  }
}
