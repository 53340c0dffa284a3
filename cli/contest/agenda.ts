import { join } from 'node:path';
import type { Contest } from './contest.ts';
import { describeAbsence, type Entrant } from './entrants.ts';
import type { Journal } from './journal.ts';
import type { ContestMaze } from './mazes.ts';
import { OUTPUTS } from './out-folder.ts';
import { digest, realPath } from './paths.ts';
import { findAddition, findChange, type Snapshot, takeSnapshot } from './submission.ts';

/** An entrant, and the mazes that it has yet to play. */
export interface Assignment {
  readonly entrant: Entrant;
  readonly key: string;
  readonly mazes: readonly ContestMaze[];
}

/** The entrants that run in one folder, or all the house bots. */
export interface Desk {
  readonly assignments: readonly Assignment[];
  snapshot(): Snapshot;
}

export interface AgendaFlags {
  readonly out: string;
  /** The entrants that play all of their runs again. */
  readonly again?: readonly string[];
  /** Whether runs that did not finish are played again. */
  readonly retry?: boolean;
}

/** Under another command or other conditions an entrant has another key, and so no results. Marks and weights are not in it. */
export function keyOf(entrant: Entrant, { conditions }: Contest): string {
  const { name, player, build, listedDir } = entrant;
  return digest(JSON.stringify([name, player, build, listedDir, describeAbsence(entrant) === undefined, conditions]));
}

/** Works out what is left to play. The journal forgets the runs of submissions that have changed. */
export function drawUpAgenda(
  contest: Contest,
  journal: Journal,
  flags: AgendaFlags,
  say: (line: string) => void,
): Desk[] {
  const byFolder = new Map<string | undefined, Entrant[]>();
  for (const entrant of contest.entrants) {
    const folder = entrant.dir && realPath(entrant.dir);
    byFolder.set(folder, [...(byFolder.get(folder) ?? []), entrant]);
  }
  const outputs = Object.values(OUTPUTS).map((name) => join(flags.out, name));
  const mazeFiles = contest.mazes.flatMap(({ file }) => file ?? []);
  const ours = [...contest.privateFiles, ...mazeFiles, ...outputs].map(realPath);
  const foreign = new Set([...ours, ...[...byFolder.keys()].filter((folder) => folder !== undefined)]);

  const assign = (entrant: Entrant, now: Snapshot): Assignment => {
    const key = keyOf(entrant, contest);
    const record = journal.recordOf(key);
    const change = record && findChange(record, now);
    if (change && record.runs.size > 0) say(`${entrant.name} plays again: ${change} has changed.`);
    if (!record?.runs.size || change || flags.again?.includes(entrant.name)) {
      journal.startAfresh(key, now);
      return { entrant, key, mazes: contest.mazes };
    }
    // After a kill nobody knows who wrote a new file. It may be the one whose lack made a run fail.
    const retry = flags.retry || (!record.left && findAddition(record.submitted, now) !== undefined);
    const mazes = contest.mazes.filter((maze) => {
      const run = record.runs.get(maze.key);
      return !run || (retry && run.status !== 'finished');
    });
    return { entrant, key, mazes };
  };

  return [...byFolder].map(([folder, entrants]) => {
    const snapshot = (): Snapshot => (folder === undefined ? new Map() : takeSnapshot(folder, foreign));
    const now = snapshot();
    return { assignments: entrants.map((entrant) => assign(entrant, now)), snapshot };
  });
}
