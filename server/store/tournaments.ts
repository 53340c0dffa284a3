import { type Insertable, sql } from 'kysely';
import type { TournamentStatus } from '../../shared/protocol/tournament-routes.ts';
import type { Commitment } from '../../shared/rules/commitment.ts';
import type { RaceStatus } from '../../shared/rules/outcome.ts';
import { insertRace, type NewRaceRow, stopRuns } from './races.ts';
import type { Db, EntrantRow, MazeRow, RoundRow, Tables, TournamentRow } from './schema.ts';

const ROWS_A_STATEMENT = 200;
const LISTED = 50;

export interface StoredTournament extends TournamentRow {
  /** In order. */
  readonly rounds: readonly (RoundRow & { readonly raceStatus: RaceStatus | null })[];
  /** By place, those who were removed included. */
  readonly entrants: readonly EntrantRow[];
}

export class TournamentStore {
  readonly #db: Db;

  constructor(db: Db) {
    this.#db = db;
  }

  /** Mazes go in one at a time before their tournament, so that a hundred large ones are never held at once. */
  async addMaze(maze: MazeRow): Promise<void> {
    await this.#db.insertInto('mazes').values(maze).execute();
  }

  async dropMazes(ids: readonly string[]): Promise<void> {
    for (const id of ids) await this.#db.deleteFrom('mazes').where('id', '=', id).execute();
  }

  open(
    tournament: TournamentRow,
    rounds: readonly Insertable<Tables['rounds']>[],
    entrants: readonly Insertable<Tables['entrants']>[],
  ): Promise<void> {
    return this.#db.transaction().execute(async (db) => {
      await db.insertInto('tournaments').values(tournament).execute();
      await db.insertInto('rounds').values(rounds).execute();
      for (let next = 0; next < entrants.length; next += ROWS_A_STATEMENT) {
        await db
          .insertInto('entrants')
          .values(entrants.slice(next, next + ROWS_A_STATEMENT))
          .execute();
      }
    });
  }

  row(id: string): Promise<TournamentRow | undefined> {
    return this.#db.selectFrom('tournaments').selectAll().where('id', '=', id).executeTakeFirst();
  }

  async find(id: string): Promise<StoredTournament | undefined> {
    const tournament = await this.row(id);
    if (!tournament) return undefined;
    const rounds = await this.#db
      .selectFrom('rounds')
      .innerJoin('mazes', 'mazes.id', 'rounds.mazeId')
      .leftJoin('races', 'races.id', 'rounds.raceId')
      .selectAll('rounds')
      .select(['mazes.kind', 'mazes.width', 'mazes.height', 'mazes.shortest', 'races.status as raceStatus'])
      .where('rounds.tournamentId', '=', id)
      .orderBy('rounds.number')
      .execute();
    const entrants = await this.#db
      .selectFrom('entrants')
      .selectAll()
      .where('tournamentId', '=', id)
      .orderBy('place')
      .execute();
    return { ...tournament, rounds, entrants };
  }

  latest(): Promise<TournamentRow[]> {
    return this.#db.selectFrom('tournaments').selectAll().orderBy('createdAt', 'desc').limit(LISTED).execute();
  }

  /** Those that have begun, and have no round that is waiting or running. */
  async betweenRounds(): Promise<string[]> {
    const roundOn = this.#db
      .selectFrom('rounds')
      .select('rounds.number')
      .where('rounds.tournamentId', '=', sql.ref<string>('tournaments.id'))
      .where(sql<boolean>`(select status from races where races.id = rounds.race_id) <> 'finished'`);
    const begun = this.#db.selectFrom('tournaments').select('id').where('status', 'in', ['running', 'paused']);
    return (await begun.where(({ not, exists }) => not(exists(roundOn))).execute()).map(({ id }) => id);
  }

  entrant(tournamentId: string, keyHash: string): Promise<EntrantRow | undefined> {
    return this.#db
      .selectFrom('entrants')
      .selectAll()
      .where('keyHash', '=', keyHash)
      .where('tournamentId', '=', tournamentId)
      .executeTakeFirst();
  }

  async commitment(raceId: string): Promise<Commitment | undefined> {
    const round = await this.#db
      .selectFrom('rounds')
      .select(['hash', 'salt'])
      .where('raceId', '=', raceId)
      .executeTakeFirst();
    return round?.hash && round.salt ? { hash: round.hash, salt: round.salt } : undefined;
  }

  /** Starts, pauses or resumes. A round that has been called but has not begun will begin at `nextRoundAt`. */
  setStatus(id: string, from: TournamentStatus[], to: TournamentStatus, nextRoundAt: number | null): Promise<void> {
    return this.#db.transaction().execute(async (db) => {
      if (!(await changeStatus(db, id, from, to))) return;
      await db
        .updateTable('races')
        .set({ startsAt: nextRoundAt })
        .where('status', '=', 'waiting')
        .where('tournamentId', '=', id)
        .execute();
    });
  }

  /** Opens a round's race, unless another server has, or the tournament was paused. */
  callRound(id: string, number: number, race: NewRaceRow): Promise<void> {
    return this.#db.transaction().execute(async (db) => {
      if (!(await changeStatus(db, id, ['running'], 'running'))) return;
      const round = db.selectFrom('rounds').where('tournamentId', '=', id).where('number', '=', number);
      if ((await round.select('raceId').executeTakeFirstOrThrow()).raceId !== null) return;
      await insertRace(db, race);
      await db
        .updateTable('rounds')
        .set({ raceId: race.id })
        .where('tournamentId', '=', id)
        .where('number', '=', number)
        .execute();
    });
  }

  /** Marks follow from a finished race, so every server that writes them writes the same. */
  markRound(id: string, number: number, marks: readonly number[], isLast: boolean): Promise<void> {
    return this.#db.transaction().execute(async (db) => {
      if (isLast) await changeStatus(db, id, ['running', 'paused'], 'finished');
      await db
        .updateTable('rounds')
        .set({ marks: JSON.stringify(marks) })
        .where('tournamentId', '=', id)
        .where('number', '=', number)
        .execute();
    });
  }

  remove(id: string, name: string, currentRace: string | undefined, reason: string): Promise<void> {
    return this.#db.transaction().execute(async (db) => {
      await db
        .updateTable('entrants')
        .set({ removed: 1 })
        .where('tournamentId', '=', id)
        .where('name', '=', name)
        .execute();
      if (currentRace) await stopRuns(db, currentRace, 'resigned', { name, reason });
    });
  }

  async markStyle(id: string, marks: ReadonlyMap<string, number | null>): Promise<void> {
    if (marks.size === 0) return;
    const cases = Array.from(marks, ([name, style]) => sql`when ${name} then cast(${style} as double precision)`);
    await this.#db
      .updateTable('entrants')
      .set({ style: sql`case name ${sql.join(cases, sql` `)} else style end` })
      .where('tournamentId', '=', id)
      .execute();
  }

  async setPresence(id: string, names: readonly string[], presentUntil: number): Promise<void> {
    await this.#db
      .updateTable('entrants')
      .set({ presentUntil })
      .where('tournamentId', '=', id)
      .where('name', 'in', names)
      .execute();
  }
}

/** Also the tournament's lock, for the rest of the transaction. */
async function changeStatus(db: Db, id: string, from: TournamentStatus[], status: TournamentStatus): Promise<boolean> {
  const query = db.updateTable('tournaments').set({ status }).where('id', '=', id).where('status', 'in', from);
  return (await query.returning('id').executeTakeFirst()) !== undefined;
}
