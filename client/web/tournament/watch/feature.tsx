import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { TournamentView } from '../../../../shared/protocol/tournament-routes.ts';
import { RaceScreen } from '../../watch/race-screen.tsx';
import { Podium } from '../podium.tsx';
import { latestRound } from '../progress.ts';
import { Gathering } from './gathering.tsx';

const SHORTEST_REPLAY_SECONDS = 5;
const LONGEST_LAST_REPLAY_SECONDS = 30;

interface FeatureProps {
  readonly tournament: TournamentView;
  readonly hostKey: string | undefined;
  readonly projector: boolean;
}

/** Who is here, then each round with its replay in the break that follows it, then the podium. */
export function Feature({ tournament, hostKey, projector }: FeatureProps): JSX.Element {
  const race = latestRound(tournament)?.race;
  if (useIsPodiumDue(tournament)) return <Podium standings={tournament.standings} />;
  if (!race) return <Gathering tournament={tournament} projector={projector} />;
  const showSeconds = Math.max(SHORTEST_REPLAY_SECONDS, (2 / 3) * tournament.breakSeconds);
  return <RaceScreen race={race} showSeconds={showSeconds} hostKey={hostKey} projector={projector} embedded />;
}

/** For those who were watching, the last round gets a break for its replay like any other. */
function useIsPodiumDue({ status, breakSeconds }: TournamentView): boolean {
  const finished = status === 'finished';
  const [isDue, setDue] = useState(finished);
  useEffect(() => {
    if (!finished) return;
    const timer = setTimeout(() => setDue(true), 1000 * Math.min(breakSeconds, LONGEST_LAST_REPLAY_SECONDS));
    return () => clearTimeout(timer);
  }, [finished]);
  return isDue;
}
