import { useEffect, useState } from 'preact/hooks';
import type { LinkState } from '../../sdk/link.ts';
import { type Spectacle, watchRace } from '../../sdk/watch.ts';
import type { Fault } from '../ui/notice.tsx';
import { faultOf } from '../ui/server.ts';

export interface Watching {
  readonly spectacle?: Spectacle;
  readonly link?: LinkState;
  readonly fault?: Fault;
  /** The server did not take the host's key, so this is what anybody sees. */
  readonly keyRefused?: boolean;
}

export function useSpectacle(race: string, hostKey: string | undefined): Watching {
  const [watching, setWatching] = useState<Watching>({});
  const { keyRefused } = watching;
  useEffect(() => {
    const learn = (news: Watching): void => setWatching((before) => ({ ...before, ...news }));
    const fail = (fault: Fault): void => learn(fault.code === 'unauthorized' ? { keyRefused: true } : { fault });
    const watch = watchRace(location.origin, {
      race,
      hostKey: keyRefused ? undefined : hostKey,
      // A projector has nobody to press "Try again".
      patienceMs: Number.POSITIVE_INFINITY,
      onChange(spectacle) {
        learn({ spectacle });
        if (spectacle.replay?.status === 'finished') stop();
      },
      onLink: (link, fault) => (fault ? fail(fault) : learn({ link })),
    }).catch((error) => fail(faultOf(error)));
    const stop = (): void => void watch.then((opened) => opened?.close());
    return stop;
  }, [race, hostKey, keyRefused]);
  return watching;
}
