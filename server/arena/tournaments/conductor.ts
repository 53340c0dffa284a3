import { defaultMoveLimit } from '../../../shared/protocol/limits.ts';
import { marksFor } from '../../../shared/rules/marks.ts';
import { ALWAYS } from '../../store/races.ts';
import type { RunHead } from '../../store/runs.ts';
import type { RoundRow } from '../../store/schema.ts';
import type { StoredTournament } from '../../store/tournaments.ts';
import type { Grounds } from '../grounds.ts';
import { newId } from '../keys.ts';
import { weightsOf } from './view.ts';

const TICK_MS = 250;

/** Takes tournaments from round to round. It remembers nothing, so any server goes on from wherever one stopped. */
export class Conductor {
  readonly #grounds: Grounds;

  constructor(grounds: Grounds) {
    this.#grounds = grounds;
    grounds.chores.every(TICK_MS, 'conducting tournaments', async () => {
      for (const id of await grounds.store.tournaments.betweenRounds()) await this.advance(id);
    });
  }

  /** Marks the round that has ended, and calls the next. Does nothing while a round is on. */
  async advance(id: string): Promise<void> {
    const { store, bell } = this.#grounds;
    const tournament = await store.tournaments.find(id);
    if (!tournament) return;
    const played = tournament.rounds.findLast(({ raceId }) => raceId !== null);
    const next = tournament.rounds.find(({ raceId }) => raceId === null);
    const isUnmarked = played?.marks === null;
    const isToCall = next !== undefined && tournament.status === 'running';
    if ((played && played.raceStatus !== 'finished') || !(isUnmarked || isToCall)) return;

    const runs = new Map(
      played?.raceId ? (await store.runs.heads(played.raceId)).map((head) => [head.name, head]) : [],
    );
    if (isUnmarked) {
      const marks = tournament.entrants.map(({ name }) => {
        const run = runs.get(name);
        return run ? marksFor({ ...run, reason: undefined }, played.shortest, weightsOf(tournament)) : 0;
      });
      await store.tournaments.markRound(id, played.number, marks, next === undefined);
    }
    if (isToCall) await this.#call(tournament, next, runs);
    bell.ring('called', id);
  }

  #call(tournament: StoredTournament, round: RoundRow, lastRuns: ReadonlyMap<string, RunHead>): Promise<void> {
    const { store, limits } = this.#grounds;
    const { id, hostKeyHash, seconds, pace } = tournament;
    const seats = tournament.entrants
      .filter(({ removed }) => !removed)
      .map(({ name, keyHash }) => {
        // Whoever let the last round's time run out is not waited for again until they turn up.
        const awaitedUntil = lastRuns.get(name)?.status === 'out_of_time' ? 0 : ALWAYS;
        return { name, bot: null, tokenHash: keyHash, awaitedUntil };
      });
    const now = Date.now();
    return store.tournaments.callRound(id, round.number, {
      id: newId(),
      name: `${tournament.name}, round ${round.number}`,
      mazeId: round.mazeId,
      hostKeyHash,
      players: seats.length,
      moveLimit: tournament.moveLimit ?? defaultMoveLimit(round, limits),
      seconds,
      pace,
      botPace: 0,
      sealed: 1,
      tournamentId: id,
      ladder: 0,
      createdAt: now,
      startsAt: now + Math.round(1000 * tournament.breakSeconds),
      seats,
    });
  }
}
