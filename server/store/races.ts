import { type Insertable, PostgresAdapter, type RawBuilder, type SelectQueryBuilder, sql } from 'kysely';
import type { LobbyQuery } from '../../shared/protocol/routes.ts';
import type { RaceStatus, RunStatus } from '../../shared/rules/outcome.ts';
import type { Db, MazeRow, RaceRow, RunRow, Tables } from './schema.ts';

/** The `awaitedUntil` of a seat that its race waits for to the end. */
export const ALWAYS = Number.MAX_SAFE_INTEGER;

const SEATS_A_STATEMENT = 200;
const RACES_A_STRETCH = 500;

export type NewSeat = Pick<RunRow, 'name' | 'bot' | 'tokenHash' | 'awaitedUntil'>;

export interface NewRaceRow extends Omit<Insertable<Tables['races']>, 'status' | 'joined' | 'bots' | 'deadline'> {
  readonly seats: readonly NewSeat[];
}

export type RaceClock = Pick<RaceRow, 'id' | 'status' | 'startsAt' | 'deadline'>;

export type Seating = 'seated' | 'seated_last' | 'closed' | 'name_taken';

/** A race changes state only by a conditional update, so any server may try, and exactly one succeeds. */
export class RaceStore {
  readonly #db: Db;

  constructor(db: Db) {
    this.#db = db;
  }

  open(maze: MazeRow, race: NewRaceRow): Promise<void> {
    return this.#db.transaction().execute(async (db) => {
      await db.insertInto('mazes').values(maze).execute();
      await insertRace(db, race);
    });
  }

  find(id: string): Promise<RaceRow | undefined> {
    return this.#withMaze().where('races.id', '=', id).executeTakeFirst();
  }

  clocks(ids: readonly string[]): Promise<RaceClock[]> {
    return this.#db
      .selectFrom('races')
      .select(['id', 'status', 'startsAt', 'deadline'])
      .where('id', 'in', ids)
      .execute();
  }

  /** Newest first, each with its best finisher so far. */
  async page({ status, before, limit = 20 }: LobbyQuery): Promise<{ race: RaceRow; leader?: Leader }[]> {
    let query = this.#withMaze().orderBy('races.number', 'desc').limit(limit);
    if (status !== undefined) query = query.where('races.status', '=', status);
    if (before !== undefined) query = query.where('races.number', '<', before);
    const page = [];
    for (const race of await query.execute()) page.push({ race, leader: await this.#leader(race.id) });
    return page;
  }

  /** A `MazeJson`, as text. */
  async mazeText(mazeId: string): Promise<string> {
    return (await this.#db.selectFrom('mazes').select('json').where('id', '=', mazeId).executeTakeFirstOrThrow()).json;
  }

  /** Takes a seat, and starts the race if it was the last. */
  seat(raceId: string, name: string, tokenHash: string, now: number): Promise<Seating> {
    return this.#db.transaction().execute(async (db) => {
      // An update that changes nothing is the row lock that both databases have.
      const race = await db
        .updateTable('races')
        .set({ status: 'waiting' })
        .where('id', '=', raceId)
        .where('status', '=', 'waiting')
        .returning(['players', 'joined', 'bots'])
        .executeTakeFirst();
      if (!race || race.joined >= race.players) return 'closed';
      const seated = await db
        .insertInto('runs')
        .values({ raceId, seat: race.bots + race.joined, name, tokenHash, awaitedUntil: ALWAYS })
        .onConflict((conflict) => conflict.doNothing())
        .returning('id')
        .executeTakeFirst();
      if (!seated) return 'name_taken';
      await db
        .updateTable('races')
        .set({ joined: race.joined + 1 })
        .where('id', '=', raceId)
        .execute();
      return race.joined + 1 === race.players && (await startRace(db, raceId, now)) ? 'seated_last' : 'seated';
    });
  }

  start(id: string, now: number): Promise<boolean> {
    return startRace(this.#db, id, now);
  }

  /** Starts a race that is set to start by itself, unless that has been put off meanwhile. */
  startIfDue(id: string, now: number): Promise<boolean> {
    return startRace(this.#db, id, now, true);
  }

  /** Ends the race if its time is up or it waits for nobody. Runs that are still going are out of time. */
  finishIfDue(id: string, due: Due): Promise<boolean> {
    return this.#db.transaction().execute(async (db) => {
      const finished = await db
        .updateTable('races')
        .set({ status: 'finished' })
        .where('id', '=', id)
        .where(isDueToFinish(due))
        .returning('id')
        .executeTakeFirst();
      if (finished) await stopRuns(db, id, 'out_of_time');
      return finished !== undefined;
    });
  }

  async dueToStart(now: number, limit: number): Promise<string[]> {
    const query = this.#db
      .selectFrom('races')
      .select('id')
      .where('status', '=', 'waiting')
      .where('startsAt', '<=', now);
    return (await query.limit(limit).execute()).map(({ id }) => id);
  }

  /** The races of one status, a stretch at a time, so that no query of a sweep grows with the crowd. */
  async *stretches(status: RaceStatus): AsyncGenerator<Stretch> {
    for (let after = 0; ; ) {
      const last = await this.#db
        .selectFrom('races')
        .select('number')
        .where('status', '=', status)
        .where('number', '>', after)
        .orderBy('number')
        .limit(1)
        .offset(RACES_A_STRETCH - 1)
        .executeTakeFirst();
      yield { status, after, upTo: last?.number ?? Number.MAX_SAFE_INTEGER };
      if (!last) return;
      after = last.number;
    }
  }

  async dueToFinish(due: Due, stretch: Stretch): Promise<string[]> {
    const query = this.#db.selectFrom('races').select('id').where(isIn(stretch)).where(isDueToFinish(due));
    return (await query.execute()).map(({ id }) => id);
  }

  #withMaze(): SelectQueryBuilder<Tables, 'races' | 'mazes', RaceRow> {
    return this.#db
      .selectFrom('races')
      .innerJoin('mazes', 'mazes.id', 'races.mazeId')
      .selectAll('races')
      .select(['mazes.kind', 'mazes.width', 'mazes.height', 'mazes.shortest']);
  }

  #leader(raceId: string): Promise<Leader | undefined> {
    return this.#db
      .selectFrom('runs')
      .select(['name', 'moves', 'pathLength'])
      .where('raceId', '=', raceId)
      .where('status', '=', 'finished')
      .orderBy('moves')
      .orderBy('pathLength')
      .orderBy('seat')
      .limit(1)
      .executeTakeFirst();
  }
}

type Leader = Pick<RunRow, 'name' | 'moves' | 'pathLength'>;

export interface Due {
  /** The time of the latest heartbeat, not of the clock: an outage since then has not been made good yet. */
  readonly now: number;
  /** A race that was opened before this, and is still waiting for players, is abandoned. */
  readonly abandonedBefore: number;
}

export interface Stretch {
  readonly status: RaceStatus;
  readonly after: number;
  readonly upTo: number;
}

export function isIn({ status, after, upTo }: Stretch): RawBuilder<boolean> {
  return sql<boolean>`races.status = ${status} and races.number > ${after} and races.number <= ${upTo}`;
}

function isDueToFinish({ now, abandonedBefore }: Due): RawBuilder<boolean> {
  return sql<boolean>`(
    (status = 'waiting' and tournament_id is null and created_at < ${abandonedBefore})
    or (status = 'running' and (deadline <= ${now} or not exists (
      select 1 from runs
      where runs.race_id = races.id and runs.status = 'racing' and (runs.moves > 0 or runs.awaited_until > ${now})))))`;
}

async function startRace(db: Db, id: string, now: number, onlyIfDue = false): Promise<boolean> {
  const started = await db
    .updateTable('races')
    .set({ status: 'running', startsAt: now, deadline: sql`${now} + cast(1000 * seconds as bigint)` })
    .where('id', '=', id)
    .where('status', '=', 'waiting')
    .$if(onlyIfDue, (query) => query.where('startsAt', '<=', now))
    .returning('id')
    .executeTakeFirst();
  return started !== undefined;
}

/** Call it in a transaction. The race waits; seats are numbered in the order given. */
export async function insertRace(db: Db, { seats, ...race }: NewRaceRow): Promise<void> {
  const bots = seats.filter(({ bot }) => bot !== null).length;
  await db
    .insertInto('races')
    .values({ ...race, status: 'waiting', bots, joined: seats.length - bots })
    .execute();
  const runs = seats.map((run, seat) => ({ ...run, raceId: race.id, seat }));
  while (runs.length > 0) await db.insertInto('runs').values(runs.splice(0, SEATS_A_STATEMENT)).execute();
}

/** Ends a race's unfinished runs, or one player's. Each takes a version, so a move that is on its way loses. */
export async function stopRuns(
  db: Db,
  raceId: string,
  status: RunStatus,
  only?: { name: string; reason: string },
): Promise<void> {
  const going = db
    .selectFrom('runs')
    .select('id')
    .where('raceId', '=', raceId)
    .where('status', '=', 'racing')
    .$if(only !== undefined, (query) => query.where('name', '=', only?.name ?? ''))
    .orderBy('id')
    .$if(db.getExecutor().adapter instanceof PostgresAdapter, (query) => query.forNoKeyUpdate());
  await db
    .updateTable('runs')
    .set((row) => ({ status, reason: only?.reason ?? null, version: row('version', '+', 1) }))
    .where('id', 'in', going)
    .execute();
}
