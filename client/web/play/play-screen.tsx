import './play.css';
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { isOver } from '../../../shared/rules/outcome.ts';
import { watchPath } from '../race/paths.ts';
import { WaitingRoom } from '../race/waiting-room.tsx';
import { Button, LinkButton } from '../ui/button.tsx';
import { DeadEnd, type Fault, Loading, ReconnectingNotice } from '../ui/notice.tsx';
import { api, useAnswer } from '../ui/server.ts';
import { Cockpit } from './cockpit.tsx';
import { Result } from './result.tsx';
import { type Claim, useSeat } from './use-seat.ts';

const STANDINGS_MS = 1000;
/** Every player asks for every row, so a large race asks less often. */
const STANDINGS_MS_A_RACER = 25;

type PlayScreenProps = Claim & {
  /** Only for the start button: this screen never uses it to look. */
  readonly hostKey?: string;
  /** Part of a page that has its own first heading. */
  readonly embedded?: boolean;
  /** Called when the name is taken or unfit, in place of a dead end. */
  readonly onBadName?: (fault: Fault) => void;
};

/** One person's race, from the waiting room to the result. It fills the height of a flex column. */
export function PlayScreen(props: PlayScreenProps): JSX.Element {
  return <Player key={`${props.race} ${props.name}`} {...props} />;
}

function Player(props: PlayScreenProps): JSX.Element {
  const { ticket, seat, ended, finish, link, fault } = useSeat(props);
  const [racers, setRacers] = useState(0);
  // Asked for and not watched: a spectator of an open race is sent the maze.
  const { value: race, fault: unanswered } = useAnswer(
    () => api.race(props.race),
    [ticket, seat, ended],
    finish || fault ? undefined : Math.max(STANDINGS_MS, STANDINGS_MS_A_RACER * racers),
  );
  useEffect(() => setRacers(race?.standings.length ?? 0), [race]);
  const badName = !ticket && (fault?.code === 'name_taken' || fault?.code === 'bad_message') ? fault : undefined;
  useEffect(() => badName && props.onBadName?.(badName), [badName]);
  const level = props.embedded ? 2 : 1;

  if (badName && props.onBadName) return <Loading />;
  if (fault) return <NoSeat race={props.race} fault={fault} />;
  if (finish && !race && unanswered) return <DeadEnd fault={unanswered} />;
  if (!ticket || !race) return <Loading>Taking a seat…</Loading>;
  return (
    <>
      {link === 'reconnecting' && <ReconnectingNotice>Your seat and your moves are safe.</ReconnectingNotice>}
      {!seat ? (
        <WaitingRoom race={race} hostKey={props.hostKey} own={ticket.seat} level={level} />
      ) : isOver(seat.outcome.status) ? (
        <Result race={race} ticket={ticket} seat={seat} finish={finish} level={level} />
      ) : (
        <Cockpit race={race} own={ticket.seat} seat={seat} level={level} />
      )}
    </>
  );
}

function NoSeat({ race, fault }: { readonly race: string; readonly fault: Fault }): JSX.Element {
  return (
    <DeadEnd fault={fault}>
      {fault.code === 'race_closed' && (
        <LinkButton look="primary" icon="eye" href={watchPath(race)}>
          Watch it
        </LinkButton>
      )}
      {fault.code === 'not_joined' && (
        <Button look="primary" onClick={() => location.reload()}>
          Play here instead
        </Button>
      )}
    </DeadEnd>
  );
}
