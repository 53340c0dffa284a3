import type { MazeJson } from '../../../shared/maze/maze-json.ts';
import type { NewRace, RaceView } from '../../../shared/protocol/routes.ts';
import { api } from '../ui/server.ts';
import { rememberHostKey } from '../ui/storage.ts';
import { playPath, watchPath } from './paths.ts';

/** House bots take this long over a move while a person is racing them. */
export const HUMAN_PACE_MS = 400;

export const PACES = [
  ['0', 'No limit'],
  ['50', '20 moves a second'],
  ['200', '5 moves a second'],
  ['1000', '1 move a second'],
] as const;

const LOOPED = 'braid';

/** One person against house bots, on a maze that fits a phone. */
export const QUICK_RACE = {
  name: 'Quick race',
  maze: { generate: { algorithm: LOOPED, kind: 'thin', width: 14, height: 12 } },
  bots: ['flood-fill', 'goal-dfs', 'tremaux'],
  botPace: HUMAN_PACE_MS,
} satisfies NewRace;

/** The same seats, house bots and limits, on a fresh maze of the same size unless one is given. */
export function rematchOf(race: RaceView, maze?: MazeJson): NewRace {
  const { kind, width, height, players, moveLimit, seconds, pace, sealed } = race;
  return {
    name: race.name ?? undefined,
    maze: maze ? { text: JSON.stringify(maze) } : { generate: { algorithm: LOOPED, kind, width, height } },
    bots: race.standings.toSorted((a, b) => a.seat - b.seat).flatMap(({ bot }) => bot ?? []),
    botPace: HUMAN_PACE_MS,
    players,
    moveLimit,
    seconds,
    pace,
    sealed,
  };
}

/** Opens a race with this browser as its host, and goes to take a seat in it. */
export async function openAndPlay(race: NewRace, name?: string): Promise<void> {
  location.assign(playPath(await open(race), name));
}

/** Opens a race with this browser as its host, and goes to its waiting room. */
export async function openAndWatch(race: NewRace): Promise<void> {
  location.assign(watchPath(await open(race)));
}

async function open(race: NewRace): Promise<string> {
  const { id, hostKey } = await api.openRace(race);
  rememberHostKey(id, hostKey);
  return id;
}
