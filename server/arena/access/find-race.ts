import type { Permission } from '../../../shared/protocol/permissions.ts';
import { accept, type Result } from '../../../shared/protocol/refusal.ts';
import type { EntrantRow, RaceRow } from '../../store/schema.ts';
import type { ServerContext } from '../context.ts';
import { unknownRace } from '../refusals.ts';
import { checkCompetitionKey } from './competition-keys.ts';
import type { Grant } from './permissions.ts';
import { type Visibility, visibilityOf } from './visibility.ts';

type FindPlayer<Player> = (race: RaceRow, keyHash: string) => Promise<Player | undefined>;

/** Reads a race for somebody who needs this permission. `findPlayer` says who counts as a player. */
export async function findRace<Player = never>(
  { store, permissions }: ServerContext,
  id: string,
  permission: Permission,
  key: string | undefined,
  findPlayer?: FindPlayer<Player>,
): Promise<Result<Grant<Player> & { race: RaceRow }>> {
  const race = await store.races.find(id);
  if (!race) return unknownRace();
  const grant = await permissions.check(permission, key, {
    hostKeyHash: race.hostKeyHash,
    findPlayer: findPlayer && ((keyHash) => findPlayer(race, keyHash)),
  });
  return grant.ok ? accept({ ...grant.value, race }) : grant;
}

/** Reads a race for a spectator. */
export async function findRaceToView(
  context: ServerContext,
  id: string,
  key: string | undefined,
): Promise<Result<{ race: RaceRow; visibility: Visibility }>> {
  const race = await context.store.races.findTogether(id);
  if (!race) return unknownRace();
  const grant = await checkSpectator(context, race, key);
  return grant.ok ? accept({ race, visibility: visibilityOf(race, grant.value.role) }) : grant;
}

/** A tournament's entrants may watch all of its rounds, also those in which they have no seat. */
export async function checkSpectator(
  context: ServerContext,
  race: RaceRow,
  key: string | undefined,
): Promise<Result<Grant<EntrantRow>>> {
  const { competitionId: id, competitionKind, hostKeyHash } = race;
  // A student gets their own runs as feedback, which holds nothing of a hidden maze.
  if (competitionKind === 'assignment') return context.permissions.check('viewSecrets', key, { hostKeyHash });
  if (id === null || competitionKind !== 'tournament') return context.permissions.check('view', key, { hostKeyHash });
  const grant = await checkCompetitionKey(context, { ...race, id }, 'view', key);
  // The tournament's id lets a client choose among the keys that it holds.
  return grant.ok ? grant : { ok: false, error: { ...grant.error, tournament: id } };
}
