import type { Logger } from 'pino';
import type { RaceStatus } from '../../shared/rules/outcome.ts';
import type { Due } from '../store/races.ts';
import { singleFile } from '../work/single-file.ts';
import { type Grounds, SWEEP_MS } from './grounds.ts';
import type { HouseBots } from './house-bots.ts';

const TICK_MS = 500;
/** With no heartbeat from any server for this long, nobody could play. */
const OUTAGE_MS = 1500;
const RACES_A_TICK = 500;

/** Starts and finishes races. It keeps no timers: every server looks at the stored deadlines, and any may act. */
export class Referee {
  readonly #grounds: Grounds;
  readonly #houseBots: HouseBots;
  readonly #log: Logger;
  #beatAt = 0;

  constructor(grounds: Grounds, houseBots: HouseBots, log: Logger) {
    this.#grounds = grounds;
    this.#houseBots = houseBots;
    this.#log = log;
    grounds.chores.every(TICK_MS, 'keeping time', this.beat);
    grounds.chores.every(TICK_MS, 'starting races', () => this.#startDue());
    grounds.chores.every(TICK_MS, 'finishing races', () => this.#finishDue('running'));
    grounds.chores.every(SWEEP_MS, 'closing abandoned races', () => this.#finishDue('waiting'));
    houseBots.onDone((id) => this.finishIfDue(id));
  }

  /** Gives back the time of any outage up to now. Rejects unless the database takes a write. */
  readonly beat = singleFile(async () => {
    const now = Date.now();
    const outageMs = await this.#grounds.store.arena.beat(now, OUTAGE_MS);
    this.#beatAt = now;
    if (outageMs > 0) this.#log.info({ outageMs }, 'gave running races back the time in which no server could play');
  });

  async start(id: string): Promise<void> {
    if (await this.#grounds.store.races.start(id, Date.now())) this.started(id);
  }

  /** For the one server whose write started the race. */
  started(id: string): void {
    this.#grounds.bell.ring('race', id);
    this.#houseBots.play(id);
  }

  async finishIfDue(id: string): Promise<void> {
    const { store, bell, turns } = this.#grounds;
    await turns.take();
    if (await store.races.finishIfDue(id, this.#due())) bell.ring('race', id);
  }

  /** For a move that comes after the deadline as this server knows it: ends the race, unless it is owed time. */
  async checkTime(id: string): Promise<void> {
    await this.beat();
    await this.finishIfDue(id);
  }

  async #startDue(): Promise<void> {
    const { races } = this.#grounds.store;
    const breathe = this.#grounds.turns.breather();
    for (const id of await races.dueToStart(this.#beatAt, RACES_A_TICK)) {
      if (await races.startIfDue(id, Date.now())) this.started(id);
      await breathe();
    }
  }

  async #finishDue(status: RaceStatus): Promise<void> {
    const { store, chores } = this.#grounds;
    for await (const stretch of chores.unhurried(store.races.stretches(status))) {
      for (const id of await store.races.dueToFinish(this.#due(), stretch)) await this.finishIfDue(id);
    }
  }

  #due(): Due {
    return { now: this.#beatAt, abandonedBefore: this.#beatAt - 1000 * this.#grounds.limits.waitingSeconds };
  }
}
