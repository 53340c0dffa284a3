import { nanoid } from 'nanoid';
import { useEffect, useState } from 'preact/hooks';
import { tidyName } from '../../../shared/protocol/name.ts';
import type { Finish } from '../../../shared/protocol/pushes.ts';
import type { Outcome } from '../../../shared/rules/outcome.ts';
import { type Ticket, takeSeat } from '../../sdk/join.ts';
import type { LinkState } from '../../sdk/link.ts';
import type { RemoteSeat } from '../../sdk/remote-seat.ts';
import type { Fault } from '../ui/notice.tsx';
import { faultOf } from '../ui/server.ts';
import { recall, remember } from '../ui/storage.ts';

const TOKEN_CHARACTERS = 32;

/** A name takes a seat, or goes back to the one that it took in this browser. An entrant's key is a token. */
export type Claim = { readonly race: string } & (
  | { readonly name: string; readonly token?: undefined }
  | { readonly token: string; readonly name?: undefined }
);

/** Fills from top to bottom as a race goes on. */
export interface Sitting {
  readonly ticket?: Ticket;
  readonly seat?: RemoteSeat;
  readonly ended?: Outcome;
  readonly finish?: Finish;
  readonly link?: LinkState;
  readonly fault?: Fault;
}

export function useSeat({ race, name, token }: Claim): Sitting {
  const [sitting, setSitting] = useState<Sitting>({});
  useEffect(() => {
    const learn = (news: Sitting): void => setSitting((before) => ({ ...before, ...news }));
    const taken = takeSeat(location.origin, {
      race,
      name,
      token: token ?? tokenFor(race, name ?? ''),
      onLink: (link) => learn({ link }),
    });
    async function follow(): Promise<void> {
      const ticket = await taken;
      learn({ ticket });
      const seat = await ticket.started;
      learn({ seat });
      learn({ ended: await seat.ended });
      learn({ finish: await ticket.finished });
      ticket.close();
    }
    follow().catch((error) => learn({ fault: faultOf(error) }));
    return () => void taken.then((ticket) => ticket.close(), faultOf);
  }, [race, name, token]);
  return sitting;
}

/** Kept before it is used, so that even a reload in the middle of joining finds its seat. */
function tokenFor(race: string, name: string): string {
  const key = `seat:${race}:${tidyName(name)}`;
  const token = recall(key) ?? nanoid(TOKEN_CHARACTERS);
  remember(key, token);
  return token;
}
