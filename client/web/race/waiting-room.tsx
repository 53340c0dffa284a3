import type { JSX } from 'preact';
import type { RaceView } from '../../../shared/protocol/routes.ts';
import { Button, LinkButton } from '../ui/button.tsx';
import { Copyable } from '../ui/copyable.tsx';
import { Countdown } from '../ui/countdown.tsx';
import { LocalOnlyNotice } from '../ui/local-only-notice.tsx';
import { FaultNotice } from '../ui/notice.tsx';
import { QrCode } from '../ui/qr-code.tsx';
import { api, useAction } from '../ui/server.ts';
import { countOf } from '../ui/wording.ts';
import { playPath, projectorPath } from './paths.ts';
import { RaceHeading } from './race-heading.tsx';
import { Scroller } from './scroller.tsx';
import { StandingsTable } from './standings-table.tsx';

interface WaitingRoomProps {
  readonly race: RaceView;
  readonly hostKey?: string;
  /** The seat of whoever is looking. */
  readonly own?: number;
  readonly projector?: boolean;
  readonly level: 1 | 2;
}

export function WaitingRoom({ race, hostKey, own, projector, level }: WaitingRoomProps): JSX.Element {
  const start = useAction((key: string) => api.startRace(race.id, key));
  const joined = race.standings.filter(({ bot }) => !bot).length;
  const isOpenToAll = !race.tournament && !race.ladder;
  return (
    <div class="waiting-room">
      <div class="card stack">
        <RaceHeading race={race} level={level} />
        <p>
          {own !== undefined && <strong>You have a seat. </strong>}
          {race.startsAt === null ? (
            <span role="status">
              {joined} of {countOf(race.players, 'seat')} taken. The race starts when they are full, or when the host
              says so.
            </span>
          ) : (
            <>
              The race starts in <Countdown until={race.startsAt} />.
            </>
          )}
        </p>
        {isOpenToAll && (
          <div class="row">
            {hostKey && (
              <Button
                look="primary"
                icon="flag"
                disabled={race.standings.length === 0}
                onClick={() => start.run(hostKey)}
              >
                Start the race
              </Button>
            )}
            {own === undefined && !projector && (
              <>
                <LinkButton look={hostKey ? undefined : 'primary'} icon="play" href={playPath(race.id)}>
                  Take a seat
                </LinkButton>
                <LinkButton icon="projector" label="Projector mode" href={projectorPath(race.id)} />
              </>
            )}
          </div>
        )}
        <FaultNotice fault={start.fault} />
        <Scroller label="Who has a seat" handsFree={projector}>
          <StandingsTable standings={race.standings} own={own} />
        </Scroller>
      </div>
      {isOpenToAll && <Invitation race={race.id} />}
    </div>
  );
}

function Invitation({ race }: { readonly race: string }): JSX.Element {
  const link = location.origin + playPath(race);
  return (
    <div class="invitation card stack">
      <h2>Invite people and bots</h2>
      <QrCode text={link} label="QR code of the link to play" />
      <Copyable label="Link to play" text={link} />
      <Copyable
        label="Command that connects a bot"
        text={`mazerace connect ${location.origin} --race ${race} -- python3 bot.py`}
      />
      <LocalOnlyNotice />
    </div>
  );
}
