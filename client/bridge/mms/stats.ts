/** The score of a mouse that has not reached the goal, which is every mouse that can still ask. */
const UNSOLVED_SCORE = 2000;
const RESET_PENALTY = 15;
const NO_VALUE = -1;

class Tally {
  distance = 0;
  effectiveDistance = 0;
  turns = 0;
}

/** What `getStat` reports, counted as mms does: in half steps asked for, with a discount for a long straight. */
export class Stats {
  readonly #total = new Tally();
  #current = new Tally();
  #isOnRun = false;
  #penalty = 0;

  /** Undefined for a name that mms does not know. */
  get(name: string): number | undefined {
    if (name === 'score') return UNSOLVED_SCORE;
    const [, scope, measure] = /^(total|current-run|best-run)-(distance|effective-distance|turns)$/.exec(name) ?? [];
    if (!scope) return undefined;
    if (scope === 'best-run') return NO_VALUE;
    const tally = scope === 'total' ? this.#total : this.#current;
    return measure === 'effective-distance' ? tally.effectiveDistance : tally[measure as 'distance' | 'turns'];
  }

  startRun(): void {
    this.#current = new Tally();
    this.#isOnRun = true;
    for (const tally of this.#counting()) tally.effectiveDistance += this.#penalty;
    this.#penalty = 0;
  }

  endRun(): void {
    this.#isOnRun = false;
  }

  addReset(): void {
    this.#penalty = RESET_PENALTY;
    this.endRun();
  }

  addTurn(): void {
    for (const tally of this.#counting()) tally.turns++;
  }

  addDistance(halfSteps: number): void {
    for (const tally of this.#counting()) {
      tally.distance += halfSteps;
      tally.effectiveDistance += Math.min(halfSteps, halfSteps / 2 + 1);
    }
  }

  #counting(): Tally[] {
    return this.#isOnRun ? [this.#total, this.#current] : [this.#total];
  }
}
