import { shortestLength } from '../maze/distance.ts';
import type { Maze } from '../maze/maze.ts';
import { printable } from '../protocol/name.ts';
import { saltedHash } from './commitment.ts';
import { isOver } from './outcome.ts';
import { type Replay, replayEnding } from './replay.ts';
import { Run } from './run.ts';
import { atOnce } from './sliced.ts';
import { type Racer, raceStandings, type Standing } from './standings.ts';

const CHECKED_FIELDS = ['name', 'rank', 'status', 'moves', 'pathLength', 'marks'] as const;
const MARKS_TOLERANCE = 1e-9;

/** Plays a replay through the rules. Returns what does not follow: nothing, for an honest one. */
export function verifyReplay(replay: Replay, maze: Maze): string[] {
  const faults: string[] = [];
  const over = replay.status === 'finished';
  const racers = replay.runs.map((recorded): Racer => {
    const { seat, name, status } = recorded;
    const run = new Run(maze, replay.moveLimit);
    const refusal = run.walk(recorded.steps) ?? atOnce(replayEnding(run, recorded));
    const played = status === 'waiting' && run.moves === 0 ? status : run.status;
    if (refusal) faults.push(`${name}, after ${run.moves} moves: ${refusal.error.message}`);
    else if (played !== status) faults.push(`${name} is recorded as ${status}, but the rules give ${played}.`);
    else if (over && !isOver(status)) faults.push(`${name} is still ${status} in a race that is over.`);
    return { seat, name, ...run.outcome, status: played };
  });
  faults.push(...compare(replay.standings, raceStandings(racers, over ? shortestLength(maze) : null)));
  const { commitment } = replay;
  if (commitment && saltedHash(replay.maze, commitment.salt) !== commitment.hash) {
    faults.push('The maze and its salt do not give the published hash.');
  }
  return faults.map(printable);
}

function compare(claimed: readonly Standing[], earned: readonly Standing[]): string[] {
  if (claimed.length !== earned.length) return [`The standings have ${claimed.length} rows for ${earned.length} runs.`];
  return earned.flatMap((row, place) => {
    const field = CHECKED_FIELDS.find((each) => !agree(claimed[place]?.[each], row[each]));
    if (!field) return [];
    return [
      `Row ${place + 1} of the standings has ${field} ${claimed[place]?.[field]}, but the moves give ${row[field]}.`,
    ];
  });
}

function agree(a: unknown, b: unknown): boolean {
  return typeof a === 'number' && typeof b === 'number' ? Math.abs(a - b) < MARKS_TOLERANCE : a === b;
}
