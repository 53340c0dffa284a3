import type { TournamentView } from '../../../../shared/protocol/tournament-routes.ts';
import type { EntrantKeys } from '../entrant-keys.ts';

/** What each part of the organiser's page works with. */
export interface Desk {
  readonly tournament: TournamentView;
  readonly hostKey: string;
  /** Undefined in any browser but the one that made the tournament. */
  readonly keys: EntrantKeys | undefined;
  /** Shows a change without waiting for the next poll. */
  readonly refresh: () => void;
}
