import type { Outcome } from '../rules/outcome.ts';

/** `GET /api/ladder` gives `{standings}` of these, best first. */
export interface LadderStanding {
  readonly rank: number;
  readonly name: string;
  readonly house: boolean;
  /** A skill that the bot very likely has at least: `mu` less three `sigma`. */
  readonly rating: number;
  /** OpenSkill's estimate of the skill, and its uncertainty. */
  readonly mu: number;
  readonly sigma: number;
  readonly races: number;
  /** Mean marks over its latest races, and half the width of their 95% interval. */
  readonly marks: number;
  readonly margin: number | null;
  /** Whether the two skills' estimates overlap too much to say that this bot is better than the next. */
  readonly tooCloseToNext: boolean;
}

export interface LadderResult extends Omit<Outcome, 'reason'> {
  /** The race's id, which leads to its replay. */
  readonly race: string;
  readonly finishedAt: number;
  readonly rank: number | null;
  readonly racers: number;
  readonly marks: number;
  /** After this race. */
  readonly rating: number;
}

/** `GET /api/ladder/bot?name=NAME` */
export interface LadderBot extends LadderStanding {
  /** Its latest races, newest first. */
  readonly history: readonly LadderResult[];
}
