import type { JSX } from 'preact';
import { idInPath, momentIn, watchPath } from '../race/paths.ts';
import { useKeys } from '../ui/keys.ts';
import { mount, Page } from '../ui/page.tsx';
import { findHostKey } from '../ui/storage.ts';
import { RaceScreen } from './race-screen.tsx';

function WatchPage({ race, hostKey }: { readonly race: string; readonly hostKey?: string }): JSX.Element {
  const query = new URLSearchParams(location.search);
  const projector = query.has('projector');
  useKeys(projector ? { Escape: () => location.assign(watchPath(race)) } : {});
  return (
    <Page layout={projector ? 'projector' : 'stage'}>
      <RaceScreen race={race} hostKey={hostKey} projector={projector} moment={momentIn(query)} />
      {projector && (
        <a class="leave-projector button" href={watchPath(race)}>
          Leave projector mode
        </a>
      )}
    </Page>
  );
}

mount(<WatchPage race={idInPath()} hostKey={findHostKey(idInPath())} />);
