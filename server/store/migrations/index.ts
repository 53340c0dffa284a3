import { type Migration, Migrator } from 'kysely';
import type { Db } from '../schema.ts';
import * as firstTables from './001-first-tables.ts';
import * as competitions from './002-competitions/index.ts';
import * as assignments from './003-assignments.ts';
import * as storage from './004-storage.ts';
import * as plansAndSweeps from './005-plans-and-sweeps.ts';
import * as guestGrowth from './006-guest-growth.ts';

/** A released migration never changes: add another. */
const MIGRATIONS: Record<string, Migration> = {
  '001-first-tables': firstTables,
  '002-competitions': competitions,
  '003-assignments': assignments,
  '004-storage': storage,
  '005-plans-and-sweeps': plansAndSweeps,
  '006-guest-growth': guestGrowth,
};

export async function migrate(db: Db): Promise<void> {
  const migrator = new Migrator({ db, provider: { getMigrations: async () => MIGRATIONS } });
  const { error } = await migrator.migrateToLatest();
  if (error instanceof Error && /previously executed migration .* is missing/.test(error.message)) {
    throw new Error('it was last used by a newer mazerace');
  }
  if (error) throw error;
}
