import type { ComponentChildren, JSX } from 'preact';
import type { TournamentStatus, TournamentView } from '../../../shared/protocol/tournament-routes.ts';
import { StatusTag } from '../race/race-heading.tsx';
import { Countdown } from '../ui/countdown.tsx';
import { countOf } from '../ui/wording.ts';
import { currentRound, roundsPlayed, useNextStart } from './progress.ts';

export function TournamentTag({ status }: { readonly status: TournamentStatus }): JSX.Element {
  return status === 'paused' ? <span class="tag warning">Paused</span> : <StatusTag status={status} />;
}

/** `children` are the page's buttons. */
export function Heading({
  tournament,
  children,
}: {
  tournament: TournamentView;
  children?: ComponentChildren;
}): JSX.Element {
  const nextStart = useNextStart(tournament);
  return (
    <div class="tournament-heading">
      <div>
        <h1>
          <bdi>{tournament.name}</bdi>
        </h1>
        <p class="row">
          <TournamentTag status={tournament.status} />
          <span class="muted">
            <span role="status">{describeProgress(tournament)}</span>
            {nextStart && (
              <strong>
                {' '}
                in <Countdown until={nextStart} />
              </strong>
            )}
          </span>
        </p>
      </div>
      <div class="row">{children}</div>
    </div>
  );
}

function describeProgress(tournament: TournamentView): string {
  const { status, entrants, rounds } = tournament;
  if (status === 'waiting' || status === 'finished') {
    return `${countOf(entrants.length, 'entrant')} · ${countOf(rounds.length, 'round')}`;
  }
  const round = `Round ${roundsPlayed(tournament) + 1} of ${rounds.length}`;
  if (currentRound(tournament)?.status === 'running') return status === 'paused' ? `${round} plays to its end` : round;
  return status === 'paused' ? `${round} waits for the organiser` : `${round} starts`;
}
