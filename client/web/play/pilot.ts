import { indexOf } from '../../../shared/maze/maze.ts';
import { type Direction, neighbour, type Square } from '../../../shared/maze/square.ts';
import { directionOf, LETTER, type Steps, squaresAlong } from '../../../shared/maze/steps.ts';
import type { Refusal } from '../../../shared/protocol/refusal.ts';
import { knownWay } from '../../../shared/rules/known-way.ts';
import type { Seat } from '../../sdk/seat.ts';

const MOST_STEPS_A_WALK = 1000;

/** What the latest wish came to, where that was not a move. */
export type Setback =
  | { readonly kind: 'wall'; readonly direction: Direction }
  | { readonly kind: 'no way' | 'not at exit' }
  | { readonly kind: 'refused'; readonly message: string };

interface Forecast {
  /** The steps that are sure to be made. */
  readonly sure: Steps;
  /** The steps from the first whose side has not been seen yet. */
  readonly blind: Steps;
  readonly at: Square;
}

/**
 * Plays a seat for a person. A step through a side that is known to be open is shown at once, and is never taken back.
 * Steps that pile up behind a request go together in the next, so a slow link falls no further behind than one trip.
 */
export class Pilot {
  readonly seat: Seat;
  /** The squares stood on since this page opened, then those that are sure to follow; each as its `indexOf`. */
  readonly route: number[];
  readonly #onChange: () => void;
  // The seat's own position runs ahead of a reply after a reconnect, so the pilot keeps count by itself.
  #confirmed: { at: Square; moves: number; routeLength: number };
  #sent: Steps = '';
  #waiting: Steps = '';
  #sending: Promise<void> | undefined;
  #handingIn = false;
  #setback: Setback | undefined;

  constructor(seat: Seat, onChange: () => void) {
    this.seat = seat;
    this.#onChange = onChange;
    this.route = [indexOf(seat.seen, seat.seen.at)];
    this.#confirmed = { at: seat.seen.at, moves: seat.outcome.moves, routeLength: 1 };
  }

  get at(): Square {
    return this.#forecast().at;
  }

  get moves(): number {
    return this.#confirmed.moves + this.#forecast().sure.length;
  }

  /** Steps that cannot be shown before the server has answered. */
  get blindSteps(): number {
    return this.#forecast().blind.length;
  }

  get setback(): Setback | undefined {
    return this.#setback;
  }

  step(direction: Direction): void {
    const { at, blind } = this.#forecast();
    if (!blind && this.seat.seen.side(at, direction) === 'wall') this.#report({ kind: 'wall', direction });
    else this.#take(LETTER[direction]);
  }

  walkTo(square: Square): void {
    const { at, blind } = this.#forecast();
    const way = blind ? null : knownWay(this.seat.seen, at, square);
    if (way === null) this.#report({ kind: 'no way' });
    else this.#take(way);
  }

  /** Hands in the shortest path seen, once the steps under way are made, if they end on an exit. */
  async handIn(): Promise<void> {
    if (this.#handingIn) return;
    const { seen } = this.seat;
    const { at, blind } = this.#forecast();
    if (!blind && !seen.isExit(at)) return this.#report({ kind: 'not at exit' });
    this.#handingIn = true;
    await this.#sending;
    const reply = seen.isExit(seen.at) ? await this.seat.exit() : undefined;
    this.#handingIn = false;
    this.#report(reply ? setbackOf(reply) : { kind: 'not at exit' });
  }

  #take(steps: Steps): void {
    if (this.#handingIn) return;
    this.#waiting += steps;
    this.#report(undefined);
    if (this.#waiting) this.#sending ??= this.#send();
  }

  async #send(): Promise<void> {
    while (this.#waiting) {
      this.#sent = this.#waiting.slice(0, MOST_STEPS_A_WALK);
      this.#waiting = this.#waiting.slice(this.#sent.length);
      const reply = await this.seat.walk(this.#sent);
      this.#report(reply.ok ? this.#confirm(reply.moves - this.#confirmed.moves) : this.#abandon(reply));
    }
    this.#sending = undefined;
  }

  /** A walk stops before a wall. The steps after that one are still wanted, as they would be on a fast link. */
  #confirm(made: number): Setback | undefined {
    const { at, moves, routeLength } = this.#confirmed;
    const [steps, blocked] = [this.#sent.slice(0, made), this.#sent[made]];
    this.#confirmed = { at: this.#reroute(at, steps), moves: moves + made, routeLength: routeLength + made };
    this.#waiting = this.#sent.slice(made + 1) + this.#waiting;
    this.#sent = '';
    const { sure, blind } = this.#forecast();
    this.#waiting = sure + blind;
    return blocked ? { kind: 'wall', direction: directionOf(blocked) } : this.#setback;
  }

  #abandon(refusal: Refusal): Setback | undefined {
    [this.#sent, this.#waiting] = ['', ''];
    return setbackOf(refusal);
  }

  /** Leaves out steps into known walls, and those past the move limit. */
  #forecast(): Forecast {
    const { seen, start } = this.seat;
    const steps = this.#sent + this.#waiting;
    let { at } = this.#confirmed;
    let sure = '';
    for (let place = 0; place < steps.length && this.#confirmed.moves + sure.length < start.moveLimit; place++) {
      const direction = directionOf(steps.charAt(place));
      const side = seen.side(at, direction);
      if (side === 'unseen') return { sure, blind: steps.slice(place), at };
      if (side === 'wall') continue;
      sure += LETTER[direction];
      at = neighbour(at, direction);
    }
    return { sure, blind: '', at };
  }

  /** Lays steps after the confirmed part of the route. Returns where they end. */
  #reroute(from: Square, steps: Steps): Square {
    this.route.length = this.#confirmed.routeLength - 1;
    let end = from;
    for (end of squaresAlong(from, steps)) this.route.push(indexOf(this.seat.seen, end));
    return end;
  }

  #report(setback: Setback | undefined): void {
    this.#setback = setback;
    this.#reroute(this.#confirmed.at, this.#forecast().sure);
    this.#onChange();
  }
}

function setbackOf(reply: { readonly ok: true } | Refusal): Setback | undefined {
  return reply.ok ? undefined : { kind: 'refused', message: reply.error.message };
}
