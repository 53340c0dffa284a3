import { sql } from 'kysely';
import { LRUCache } from 'lru-cache';
import pMemoize from 'p-memoize';
import { playedUntil } from './arena.ts';
import { batched } from './batches.ts';
import { RaceDeletedError } from './failure.ts';
import { inIndexOrder } from './index-order.ts';
import { inLockOrder } from './locks.ts';
import { type PlanBody, unpackPlan } from './packed-plan.ts';
import { type BotPlanRow, type Db, isPostgres, type RaceRow } from './schema.ts';

/** A lease is renewed about once a second, so it runs out soon after its server is lost. */
const LEASE_MS = 3000;
/** Room for the longest plans of all the house bots at once. An exit counts as a hundred steps. */
const CACHED_STEPS = 64_000_000;
const CACHED_MS = 10_000;

/**
 * Names all that a house bot's run depends on, so that identical runs have one plan. If a release changes how a bot
 * plays, it must change this too.
 */
export function planId({ mazeId, rules, moveLimit }: RaceRow, bot: string): string {
  return `${mazeId} ${rules} ${moveLimit} ${bot}`;
}

/** House bots' whole runs, and the leases by which only one server works them out. */
export class BotPlanStore {
  readonly #db: Db;
  readonly #bodies = new LRUCache<string, PlanBody>({
    maxSize: CACHED_STEPS,
    sizeCalculation: ({ outline, steps, path = '' }) => 100 * outline.exits.length + steps.length + path.length,
    ttl: CACHED_MS,
    ttlAutopurge: true,
    updateAgeOnGet: true,
  });

  constructor(db: Db) {
    this.#db = db;
  }

  find(id: string): Promise<BotPlanRow | undefined> {
    return this.#db.selectFrom('botPlans').selectAll().where('id', '=', id).executeTakeFirst();
  }

  /** It holds the bot's future moves. Only `RunStore` gives steps out, and only those that have been made. */
  async body(id: string): Promise<PlanBody> {
    return this.#bodies.get(id) ?? this.#readBody(id);
  }

  readonly #readBody = pMemoize(
    async (id: string) => {
      const plan = await this.find(id);
      if (!plan) throw new RaceDeletedError();
      const body = await unpackPlan(plan.packed);
      this.#bodies.set(id, body);
      return body;
    },
    { cache: false },
  );

  /** The races whose house bots need plans, and that no server is working on. */
  async unleased(now: number, limit: number): Promise<string[]> {
    const races = this.#db.selectFrom('races').select('id').where('planningUntil', '<=', now);
    return (await inIndexOrder(races, 'planningUntil', limit).execute()).map(({ id }) => id);
  }

  /** False if the race has no house bots, or another lease has not run out. End a lease with `assign`. */
  readonly lease = batched(
    async (requests: { raceId: string; now: number }[]) => {
      const ids = requests.map(({ raceId }) => raceId);
      const now = Math.max(...requests.map((request) => request.now));
      const free = this.#db
        .selectFrom('races')
        .select('id')
        .where('id', 'in', ids)
        .where('bots', '>', 0)
        .where(sql`coalesce(planning_until, 0)`, '<=', now);
      const leased = await this.#db
        .updateTable('races')
        .set({ planningUntil: now + LEASE_MS })
        .where('id', 'in', inLockOrder(this.#db, free))
        .returning('id')
        .execute();
      return ids.map((id) => leased.some((race) => race.id === id));
    },
    ({ raceId }) => raceId,
  );

  async renew(raceIds: readonly string[], now: number): Promise<void> {
    const races = this.#db.selectFrom('races').select('id').where('id', 'in', raceIds);
    await this.#db
      .updateTable('races')
      .set({ planningUntil: sql`case when planning_until is not null then cast(${now + LEASE_MS} as bigint) end` })
      .where('id', 'in', inLockOrder(this.#db, races))
      .execute();
  }

  /** The house bots that are racing with no plan, each named once. */
  async unplanned(raceId: string): Promise<string[]> {
    const runs = await unplannedRuns(this.#db, raceId).select('bot').distinct().execute();
    return runs.flatMap(({ bot }) => bot ?? []);
  }

  /** Stores the plans, which are by bot, and sets the race's runs going on them. A run may be part of the way there. */
  assign({ id, pace, botPace }: RaceRow, plans: ReadonlyMap<string, BotPlanRow>, now: number): Promise<void> {
    const planPace = Math.max(pace, botPace);
    return this.#db.transaction().execute(async (db) => {
      // Under this lock no run is stopped, so every plan that is stored gets a run, with which it will be deleted.
      await db
        .updateTable('races')
        .set({ planningUntil: null, reviewAt: 0, measured: 0 })
        .where('id', '=', id)
        .execute();
      const runs = await unplannedRuns(db, id).select(['id', 'bot']).execute();
      // In the order in which a deletion locks them.
      for (const [bot, plan] of [...plans].sort(([a], [b]) => a.localeCompare(b))) {
        const ids = runs.filter((run) => run.bot === bot).map((run) => run.id);
        if (ids.length === 0) continue;
        await insertPlan(db, plan);
        const planEndsAt = sql<number>`${playedUntil(now)} + cast(${plan.moves} - moves as bigint) * ${planPace}`;
        await db.updateTable('runs').set({ planId: plan.id, planPace, planEndsAt }).where('id', 'in', ids).execute();
      }
    });
  }
}

/** Call it in the transaction that deletes the plans' runs. */
export async function deleteUnusedPlans(db: Db, ids: readonly string[]): Promise<void> {
  if (ids.length === 0) return;
  const plans = db.selectFrom('botPlans').select('id').where('id', 'in', ids);
  // Locked by a statement of its own, so that the next sees all who began or ceased to use them meanwhile.
  if (isPostgres(db)) await plans.orderBy('id').forUpdate().execute();
  await db
    .deleteFrom('botPlans')
    .where('id', 'in', ids)
    .where(sql<boolean>`not exists (select 1 from runs where plan_id = bot_plans.id)`)
    .execute();
}

/** One that is stored already is locked, so no deletion takes it. */
async function insertPlan(db: Db, plan: BotPlanRow): Promise<void> {
  await db
    .insertInto('botPlans')
    .values(plan)
    .onConflict((conflict) => conflict.column('id').doUpdateSet({ moves: sql`bot_plans.moves` }))
    .execute();
}

function unplannedRuns(db: Db, raceId: string) {
  return db.selectFrom('runs').where('raceId', '=', raceId).where('status', '=', 'racing').where('planId', 'is', null);
}
