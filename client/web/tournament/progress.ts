import type { RoundView, TournamentView } from '../../../shared/protocol/tournament-routes.ts';
import { api, useAnswer } from '../ui/server.ts';

export function roundsPlayed({ rounds }: TournamentView): number {
  return rounds.filter(({ status }) => status === 'finished').length;
}

/** The round that is being raced, or that has been called and is about to be. */
export function currentRound({ rounds }: TournamentView): RoundView | undefined {
  return rounds.find(({ status }) => status === 'waiting' || status === 'running');
}

/** The round that is being raced or, in a break, the one before it. */
export function latestRound({ rounds }: TournamentView): RoundView | undefined {
  return rounds.findLast(({ status }) => status === 'running' || status === 'finished');
}

/** When the break ends. Undefined outside a break, and in a pause. */
export function useNextStart(tournament: TournamentView): number | undefined {
  const round = currentRound(tournament);
  const next = round?.status === 'waiting' && tournament.status === 'running' ? round.race : null;
  const { value: race } = useAnswer(async () => (next ? api.race(next) : undefined), [next]);
  return (race?.id === next && race.startsAt) || undefined;
}
