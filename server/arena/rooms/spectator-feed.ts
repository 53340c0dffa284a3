import type { Square } from '../../../shared/maze/square.ts';
import type { Frame } from '../../../shared/protocol/pushes.ts';
import type { Rematch } from '../../../shared/protocol/race-routes.ts';
import type { Accepted } from '../../../shared/protocol/replies.ts';
import { RaceDeletedError } from '../../store/failure.ts';
import type { RunHead } from '../../store/runs.ts';
import type { RaceRow } from '../../store/schema.ts';
import { coalesce } from '../../work/coalesce.ts';
import { frameOf, type RaceDelta, type Visibility, viewOf } from '../access/visibility.ts';
import { type ServerContext, SWEEP_MS } from '../context.ts';
import { type Peer, push } from '../peer.ts';
import { splitFrame, withFittingStandings } from './message-size.ts';

const MIN_FRAME_MS = 50;
const MAX_FRAME_MS = 500;
/** What a frame is allowed for each spectator and each racer: a bigger crowd gets fewer frames. */
const SPECTATOR_MS = 0.5;
const RACER_MS = 0.25;
/** Shared by a race's house bots. With no pace they make millions of moves at once, which no connection could take. */
const BOT_STEPS_PER_MS = 2000;

interface Reading {
  readonly race: RaceRow;
  readonly heads: readonly RunHead[];
}

/**
 * One race's frames, for the spectators on this server. A frame is the difference between two readings of the
 * database, so it shows only what is stored, has no gaps, and is the same wherever the players are connected.
 */
export class SpectatorFeed {
  readonly #context: ServerContext;
  readonly #raceId: string;
  readonly #beforeFrame: () => Promise<void>;
  readonly #spectators: Record<Visibility, Set<Peer>> = { standings: new Set(), board: new Set(), all: new Set() };
  /** Of the last reading. A crowd that comes together shares them. */
  readonly #snapshots = new Map<Visibility, Accepted<'watch'>>();
  #lastReading: Reading | undefined;
  #readAt = Number.NEGATIVE_INFINITY;
  #isFrameScheduled = false;
  #isBehind = false;

  /** `beforeFrame` is awaited once a frame has been read, and may take spectators out of those who get it. */
  constructor(context: ServerContext, raceId: string, beforeFrame: () => Promise<void>) {
    this.#beforeFrame = beforeFrame;
    this.#context = context;
    this.#raceId = raceId;
  }

  /** True while stored moves are held back for later frames. */
  get isBehind(): boolean {
    return this.#isBehind;
  }

  /** Reads the race, and sends a frame if anything is new. It rests between readings, so a crowd shares one. */
  readonly catchUp = coalesce(async () => {
    const { store, tasks, clock, botPacer } = this.#context;
    const early = this.#readAt + MIN_FRAME_MS - clock.uptime();
    if (early > 0) await tasks.sleep(early);
    // The race first: if that is finished, then so is every run read after it.
    const race = await store.races.find(this.#raceId);
    if (!race) return;
    this.#expectBotMove(await botPacer.catchUpIfAble(race));
    const stored = { race, heads: await store.runs.heads(race.id) };
    const before = this.#size > 0 && this.#lastReading;
    const now = before ? await this.#holdBackBots(before, stored) : stored;
    const delta = before && (await this.#deltaSince(before, now));
    if (delta) await this.#beforeFrame();
    this.#lastReading = now;
    this.#snapshots.clear();
    this.#isBehind = now !== stored;
    if (delta) this.#send(delta);
    this.#readAt = clock.uptime();
    if (this.#isBehind) this.scheduleFrame();
  });

  /** Something may have happened: send a frame when the next is due. */
  scheduleFrame(): void {
    if (
      this.#isFrameScheduled ||
      this.#size === 0 ||
      !this.#lastReading ||
      this.#lastReading.race.status === 'finished'
    )
      return;
    this.#isFrameScheduled = true;
    this.#context.tasks.after(this.#periodMs(this.#lastReading), 'sending a frame', async () => {
      this.#isFrameScheduled = false;
      if (this.#size > 0) await this.catchUp();
    });
  }

  /** Adds a spectator, whose frames go on from exactly the snapshot that this returns. Catch up once before. */
  add(peer: Peer, visibility: Visibility, entrance: Square | undefined, rematch: Rematch | null): Accepted<'watch'> {
    if (!this.#lastReading) throw new RaceDeletedError();
    this.#spectators[visibility].add(peer);
    this.scheduleFrame();
    const snapshot = this.#snapshots.get(visibility) ?? snapshotOf(this.#lastReading, visibility, entrance);
    this.#snapshots.set(visibility, snapshot);
    return { ...snapshot, rematch };
  }

  remove(peer: Peer): void {
    for (const peers of Object.values(this.#spectators)) peers.delete(peer);
  }

  get #size(): number {
    const { standings, board, all } = this.#spectators;
    return standings.size + board.size + all.size;
  }

  #periodMs({ heads }: Reading): number {
    return Math.min(MAX_FRAME_MS, Math.max(MIN_FRAME_MS, SPECTATOR_MS * this.#size + RACER_MS * heads.length));
  }

  /** As much of `stored` as one frame may show. If that is all of it, this returns `stored` itself. */
  async #holdBackBots(before: Reading, stored: Reading): Promise<Reading> {
    const shown = new Map(before.heads.map(({ id, moves }) => [id, moves]));
    const moving = stored.heads.filter(({ id, planId, moves }) => planId !== null && moves > (shown.get(id) ?? 0));
    const share = Math.ceil((BOT_STEPS_PER_MS * this.#periodMs(stored)) / moving.length);
    const held = new Map<number, RunHead>();
    for (const head of moving) {
      const moves = (shown.get(head.id) ?? 0) + share;
      if (head.planId === null || head.moves <= moves) continue;
      const position = await this.#context.botPacer.earlierPosition(stored.race, head.planId, moves);
      held.set(head.id, { ...head, ...position });
    }
    if (held.size === 0) return stored;
    return {
      race: { ...stored.race, status: 'running', closure: null },
      heads: stored.heads.map((head) => held.get(head.id) ?? head),
    };
  }

  /** Nothing announces a house bot's move. The rooms' sweep comes round again before one that is far off. */
  #expectBotMove(inMs: number): void {
    if (inMs < 2 * SWEEP_MS) this.#context.tasks.after(inMs, 'awaiting a house bot', async () => this.scheduleFrame());
  }

  async #deltaSince(before: Reading, { race, heads }: Reading): Promise<RaceDelta> {
    const { runs } = this.#context.store;
    const yieldIfDue = this.#context.scheduler.yielder();
    const hasBegun = before.race.status === 'waiting' && race.status !== 'waiting';
    const earlier = new Map(before.heads.map((head) => [head.seat, head]));
    const taken = new Set(heads.map(({ seat }) => seat));
    const left = [...earlier.keys()].filter((seat) => !taken.has(seat));
    const changed: RaceDelta['changed'][number][] = [];
    const moved: Frame['moved'] = [];
    const notes: Frame['notes'] = [];
    for (const head of heads) {
      const { name, bot, status, moves = 0, noteCount = 0 } = earlier.get(head.seat) ?? {};
      if (hasBegun || head.status !== status || head.name !== name || head.bot !== bot) {
        changed.push({ ...head, path: await runs.path(head) });
      }
      if (head.moves > moves) {
        let steps = '';
        for await (const piece of runs.steps(head, moves)) steps += piece;
        moved.push([head.seat, head.moves, steps]);
      }
      if (head.noteCount > noteCount && this.#spectators.all.size > 0) {
        const fresh = await runs.notes(head, noteCount);
        for (const [offset, json] of fresh.entries()) notes.push([head.seat, noteCount + offset, JSON.parse(json)]);
      }
      await yieldIfDue();
    }
    const clockChanged = (['status', 'startsAt', 'deadline'] as const).some(
      (field) => race[field] !== before.race[field],
    );
    return { race, clockChanged, left, changed, moved, notes };
  }

  #send(delta: RaceDelta): void {
    for (const [visibility, peers] of Object.entries(this.#spectators) as [Visibility, Set<Peer>][]) {
      const frame = peers.size > 0 && frameOf(delta, visibility);
      if (frame) for (const part of splitFrame(frame)) push(peers, 'frame', part);
    }
  }
}

function snapshotOf({ race, heads }: Reading, visibility: Visibility, entrance: Square | undefined): Accepted<'watch'> {
  const { id, ...rest } = viewOf(race, heads, visibility, null);
  return withFittingStandings({
    ok: true,
    race: id,
    ...rest,
    ...(entrance && { positions: positionsOf(heads, entrance) }),
  });
}

/** By seat. A free seat stands at the entrance, so that the list has no holes. */
function positionsOf(heads: readonly RunHead[], entrance: Square): Square[] {
  const positions = Array.from({ length: (heads.at(-1)?.seat ?? -1) + 1 }, () => entrance);
  for (const { seat, east, south } of heads) positions[seat] = { x: entrance.x + east, y: entrance.y + south };
  return positions;
}
