import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describeMissing } from '../../client/bridge/faults.ts';
import { type ChoreResult, doChore } from './chore.ts';
import type { Contest } from './contest.ts';
import { refuseAll } from './faults.ts';
import { holds, realPath } from './paths.ts';
import { BUBBLEWRAP_SHOWS } from './wrapper.ts';

const TRY_SECONDS = 30;
const UNPROTECTED =
  'No wrapper: submissions run as you, and can read the hidden mazes, change any of your files or the marks, ' +
  'and use the network. See `wrapper: bubblewrap` in docs/contest.md.';

/**
 * Refuses a contest in which the organiser's mistake would count against the entrants, or void the sandbox.
 * Returns warnings.
 */
export async function checkReadiness(contest: Contest, out: string): Promise<string[]> {
  const { entrants, wrapper } = contest;
  if (entrants.every(({ player }) => player.kind === 'house')) return [];
  const exposures = wrapper ? findExposures(contest, out) : [UNPROTECTED];
  if (wrapper?.isBubblewrap && exposures.length > 0) refuseAll(exposures);
  const words = wrapper?.words ?? [];
  if (wrapper) {
    const { fault, log } = await tryOut([...words, 'sh', '-c', 'echo "$((6 * 7)) ways"']);
    if (fault || !log.includes('42 ways')) {
      const advice = wrapper.isBubblewrap
        ? 'It needs Linux and `apt install bubblewrap`.'
        : 'It must run the command that follows it.';
      refuseAll([
        `The wrapper ${fault ?? 'ran nothing'} when it was tried. ${advice} It wrote: ${log.trim() || 'nothing.'}`,
      ]);
    }
  }
  if (
    entrants.some(({ player }) => player.kind === 'prolog') &&
    (await tryOut([...words, 'swipl', '--version'])).fault
  ) {
    refuseAll([`${describeMissing('swipl')}${wrapper ? ' The wrapper must show it, too.' : ''}`]);
  }
  return exposures;
}

async function tryOut(command: readonly string[]): Promise<ChoreResult> {
  const cwd = mkdtempSync(join(tmpdir(), 'mazerace-'));
  try {
    return await doChore(command, { cwd, seconds: TRY_SECONDS, logBytes: 2000 });
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}

/** A sandbox shows each entrant its own folder, so that must hold nothing of the organiser's or of another entrant's. */
function findExposures({ entrants, privateFiles, wrapper }: Contest, out: string): string[] {
  const locate = (path: string): { path: string; real: string } => ({ path, real: realPath(path) });
  const folders = entrants.flatMap(({ name, dir }) => (dir === undefined ? [] : [{ name, ...locate(dir) }]));
  const secrets = [...[...privateFiles, out].map(locate), ...folders];
  const exposures = folders.flatMap((folder) => {
    const inside = secrets.find((secret) => secret !== folder && holds(folder.real, secret.real));
    if (!inside) return [];
    const what = 'name' in inside ? `the files of ${inside.name}` : inside.path;
    return [`${folder.name} can reach ${what} in its folder, ${folder.path}. Give it a "dir" of its own.`];
  });
  for (const shown of wrapper?.isBubblewrap ? BUBBLEWRAP_SHOWS : []) {
    const inside = secrets.find(({ real }) => holds(shown, real));
    if (inside) exposures.push(`Every entrant can read ${shown}. Move ${inside.path} out of it.`);
  }
  return exposures;
}
