import type { JSX } from 'preact';
import type { Spectacle } from '../../sdk/watch.ts';
import { LiveStandings } from '../race/live-standings.tsx';
import type { Moment } from '../race/paths.ts';
import { RaceHeading, titleOf } from '../race/race-heading.tsx';
import { Scroller } from '../race/scroller.tsx';
import { WaitingRoom } from '../race/waiting-room.tsx';
import { Theatre } from '../replay/theatre.tsx';
import { DeadEnd, Loading, Notice, ReconnectingNotice } from '../ui/notice.tsx';
import { useTitle } from '../ui/page.tsx';
import { useSpectacle } from './use-spectacle.ts';

interface RaceScreenProps {
  readonly race: string;
  readonly hostKey?: string;
  /** Large, with no controls, and directing itself. */
  readonly projector?: boolean;
  readonly moment?: Moment;
  /** For a replay that has to fit into a break. */
  readonly showSeconds?: number;
  /** Part of a page that has its own title and first heading. */
  readonly embedded?: boolean;
}

/** A race for spectators, from its waiting room to its replay. It fills the height of a flex column. */
export function RaceScreen(props: RaceScreenProps): JSX.Element {
  return <Watcher key={props.race} {...props} />;
}

function Watcher(props: RaceScreenProps): JSX.Element {
  const { spectacle, link, fault, keyRefused } = useSpectacle(props.race, props.hostKey);
  useTitle(spectacle && !props.embedded ? titleOf(spectacle.race) : undefined);
  if (fault) return <DeadEnd fault={fault} />;
  if (!spectacle) return <Loading />;
  return (
    <>
      {link === 'reconnecting' && <ReconnectingNotice />}
      {keyRefused && (
        <Notice tone="warning">The host's key does not fit this race, so you are watching as a guest.</Notice>
      )}
      <Show {...props} hostKey={keyRefused ? undefined : props.hostKey} spectacle={spectacle} />
    </>
  );
}

function Show({
  spectacle,
  hostKey,
  projector,
  moment,
  showSeconds,
  embedded,
}: RaceScreenProps & { spectacle: Spectacle }): JSX.Element {
  const { race, replay } = spectacle;
  const level = embedded ? 2 : 1;
  if (race.status === 'waiting') {
    return <WaitingRoom race={race} hostKey={hostKey} projector={projector} level={level} />;
  }
  if (replay) {
    return (
      <Theatre replay={replay} moment={moment} showSeconds={showSeconds} projector={projector} hosted>
        <RaceHeading race={race} level={level} />
      </Theatre>
    );
  }
  return (
    <div class="sealed-race card">
      <RaceHeading race={race} level={level} />
      <Notice>This race is sealed: the maze stays hidden until it is over. Then its replay plays here.</Notice>
      <Scroller label="Racers" handsFree={projector}>
        <LiveStandings standings={race.standings} />
      </Scroller>
    </div>
  );
}
