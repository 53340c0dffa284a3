import type { RoundView, TournamentSummary, TournamentView } from '../../../shared/protocol/tournament-routes.ts';
import type { Weights } from '../../../shared/rules/marks.ts';
import { overallStandings } from '../../../shared/rules/overall-standings.ts';
import type { TournamentRow } from '../../store/schema.ts';
import type { StoredTournament } from '../../store/tournaments.ts';
import { isRoundOpen } from '../visibility.ts';

export function weightsOf({ movesWeight, pathWeight, styleWeight }: TournamentRow): Weights {
  return { moves: movesWeight, path: pathWeight, style: styleWeight };
}

export function tournamentSummary({ id, name, status, createdAt }: TournamentRow): TournamentSummary {
  return { id, name, status, createdAt };
}

export function tournamentView(tournament: StoredTournament, now: number): TournamentView {
  const entrants = tournament.entrants.filter(({ removed }) => !removed);
  const marked = tournament.rounds.flatMap(({ marks }): number[][] => (marks === null ? [] : [JSON.parse(marks)]));
  const cards = entrants.map(({ name, place, style }) => ({
    name,
    style,
    rounds: marked.map((marks) => marks[place] ?? 0),
  }));
  const weights = weightsOf(tournament);
  return {
    ...tournamentSummary(tournament),
    seconds: tournament.seconds,
    breakSeconds: tournament.breakSeconds,
    weights,
    entrants: entrants.map(({ name, presentUntil }) => ({ name, present: presentUntil > now })),
    rounds: tournament.rounds.map(roundView),
    standings: overallStandings(cards, weights),
  };
}

function roundView(round: StoredTournament['rounds'][number]): RoundView {
  const { number, kind, width, height, hash, raceId, raceStatus, marks } = round;
  return {
    number,
    kind,
    width,
    height,
    hidden: hash !== null,
    hash,
    salt: isRoundOpen(round) ? round.salt : null,
    race: raceId,
    // A round is finished together with its marks, a moment after its race.
    status: raceStatus === 'finished' && marks === null ? 'running' : raceStatus,
  };
}
