import type { SelectQueryBuilder } from 'kysely';
import { deleteUnusedPlans } from './bot-plans.ts';
import { lockCompetition } from './competitions.ts';
import { recount } from './guest-usage.ts';
import { dropRatingsOfRaces } from './ladder-history.ts';
import { inLockOrder } from './locks.ts';
import { deleteUnusedMazes } from './mazes.ts';
import { LOGGED_STEPS, NOTE_ROW, RUN_BYTES, STEP } from './race-bytes.ts';
import { stopRuns } from './races.ts';
import type { Db, RunRow, Tables } from './schema.ts';
import { letMovesIn, SLICE_BYTES, slices } from './slices.ts';

const STEPS_PER_SLICE = SLICE_BYTES / STEP;
const NOTES_PER_SLICE = Math.floor(SLICE_BYTES / NOTE_ROW);

export type Transact = (work: (db: Db) => Promise<void>) => Promise<void>;

/**
 * Deletes a race of any size, without holding up moves. One that needs several transactions is put out of reach by the
 * first, and any server finishes the deletion if it is cut short.
 */
export async function deleteRaceInSlices(db: Db, id: string, transact: Transact): Promise<void> {
  await transact(async (db) => {
    await db.updateTable('races').set({ status: 'finished', deleting: 1 }).where('id', '=', id).execute();
    await stopRuns(db, id, 'out_of_time');
  });
  const runs = db.selectFrom('runs').select(['id', LOGGED_STEPS.as('moves'), 'noteCount', RUN_BYTES.as('bytes')]);
  for (const slice of slices(await runs.where('raceId', '=', id).execute())) {
    for (const run of slice) await shortenLog(db, run);
    const ids = slice.map((run) => run.id);
    await transact((db) => deleteRuns(db, ids));
    await letMovesIn();
  }
  await transact((db) => deleteRaces(db, [id]));
}

/** Deletes a few small races, and all that only they use. Call it in a transaction. */
export async function deleteRaces(db: Db, ids: readonly string[]): Promise<void> {
  const competitions = db.selectFrom('races').select('competitionId').distinct().where('id', 'in', ids);
  for (const { competitionId } of await competitions.orderBy('competitionId').execute()) {
    if (competitionId !== null) await lockCompetition(db, competitionId);
  }
  const deleted = await deleteRaceRows(db, ids);
  if (deleted.length === 0) return;
  await dropRatingsOfRaces(db, ids);
  const originals = deleted.flatMap(({ rematchOf }) => rematchOf ?? []);
  if (originals.length > 0) {
    const linked = db.updateTable('races').where('id', 'in', originals).where('rematchId', 'in', ids);
    await linked.set({ rematchId: null }).execute();
  }
  const mazeIds = deleted.map(({ mazeId }) => mazeId);
  await deleteUnusedMazes(db, mazeIds);
  await recount(db, deleted, []);
}

/** Deletes races with their runs, results and logs, and leaves their mazes. Call it in a transaction. */
export async function deleteRaceRows(db: Db, ids: readonly string[]) {
  // Locked first, so that no seat is taken while their rows go.
  await inLockOrder(db, db.selectFrom('races').select('id').where('id', 'in', ids)).execute();
  await deleteRuns(db, db.selectFrom('runs').select('id').where('raceId', 'in', ids));
  return db
    .deleteFrom('races')
    .where('id', 'in', ids)
    .returning(['mazeId', 'rematchOf', 'countedAt', 'countedBytes'])
    .execute();
}

async function deleteRuns(
  db: Db,
  ids: readonly number[] | SelectQueryBuilder<Tables, 'runs', { id: number }>,
): Promise<void> {
  // Locked first, so that no move is stored while their logs go.
  await inLockOrder(db, db.selectFrom('runs').select('id').where('id', 'in', ids)).execute();
  await db.deleteFrom('steps').where('runId', 'in', ids).execute();
  await db.deleteFrom('notes').where('runId', 'in', ids).execute();
  const deleted = await db.deleteFrom('runs').where('id', 'in', ids).returning('planId').execute();
  await deleteUnusedPlans(db, [...new Set(deleted.flatMap(({ planId }) => planId ?? []))]);
}

/** Leaves at most a slice of a run's steps, and one of its notes. */
async function shortenLog(db: Db, { id, moves, noteCount }: Pick<RunRow, 'id' | 'moves' | 'noteCount'>): Promise<void> {
  for (let end = STEPS_PER_SLICE; end < moves; end += STEPS_PER_SLICE) {
    await db.deleteFrom('steps').where('runId', '=', id).where('after', '<', end).execute();
    await letMovesIn();
  }
  for (let end = NOTES_PER_SLICE; end < noteCount; end += NOTES_PER_SLICE) {
    await db.deleteFrom('notes').where('runId', '=', id).where('place', '<', end).execute();
    await letMovesIn();
  }
}
