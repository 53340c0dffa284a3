import { unlessAborted } from '../../client/bridge/abort.ts';
import { type Played, type Player, type PlayOptions, play } from '../../client/bridge/player.ts';
import { Api } from '../../client/sdk/api.ts';
import type { Ticket } from '../../client/sdk/join.ts';
import type { LinkState } from '../../client/sdk/link.ts';
import type { Seat } from '../../client/sdk/seat.ts';
import { RefusedError } from '../../shared/protocol/refusal.ts';

/** Who has come to play, and where. */
export interface Visit extends PlayOptions {
  readonly servers: readonly [string, ...string[]];
  readonly player: Player;
  readonly signal: AbortSignal;
}

export function raceLink({ servers }: Visit, race: string): string {
  return `${servers[0]}/races/${race}`;
}

/** Waits for the race to start, and plays it with a fresh child. */
export async function playTicket(visit: Visit, ticket: Ticket): Promise<{ seat: Seat; played: Played }> {
  const seat = await unlessAborted(ticket.started, visit.signal);
  return { seat, played: await play(visit.player, seat, visit) };
}

/** For `onLink`: says when a connection is lost, and when it is back. */
export function reportOutages(): (state: LinkState) => void {
  let isDown = false;
  return (state) => {
    if (state === 'reconnecting') console.error('The connection is lost. Trying to come back…');
    if (state === 'connected' && isDown) console.error('Connected again.');
    isDown = state === 'reconnecting';
  };
}

export function isRefusal(error: unknown, code: RefusedError['code']): error is RefusedError {
  return error instanceof RefusedError && error.code === code;
}

/** Asks the first of the servers that answers. */
export async function askAny<T>([server, ...others]: Visit['servers'], ask: (api: Api) => Promise<T>): Promise<T> {
  try {
    return await ask(new Api(server));
  } catch (error) {
    const [next, ...rest] = others;
    if (next === undefined || !isRefusal(error, 'unavailable')) throw error;
    return askAny([next, ...rest], ask);
  }
}
