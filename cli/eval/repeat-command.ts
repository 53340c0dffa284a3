import type { Player } from '../../client/bridge/player.ts';
import { formatSquare } from '../../shared/maze/square.ts';
import { DEFAULT_LIMITS, type Limits } from '../../shared/protocol/limits.ts';
import { shellLine } from '../../shared/protocol/shell-line.ts';
import type { MazeFileOptions } from '../maze-file.ts';
import type { Trial } from './trial.ts';

export interface RunFlags extends MazeFileOptions {
  readonly moves?: number;
  readonly seconds?: number;
}

/** The shell line that plays one trial again. A generated maze is first saved under its own name. */
export function repeatCommand({ name, generated }: Trial, player: Player, flags: RunFlags): string {
  const run = (...maze: string[]): string =>
    shellLine(['mazerace', 'run', ...maze, ...limitWords(flags), ...playerWords(player)]);
  if (!generated) return run(name.startsWith('-') ? `./${name}` : name, ...readingWords(flags));
  const settings = Object.entries(generated).flatMap(([setting, value]) => flag(setting, value));
  const file = `${name}.json`;
  return `${shellLine(['mazerace', 'maze', 'generate', ...settings, '--to', 'json'])} > ${file} && ${run(file)}`;
}

function readingWords({ format, entrance, exit = [] }: RunFlags): string[] {
  return [
    ...flag('format', format),
    ...flag('entrance', entrance && formatSquare(entrance)),
    ...exit.flatMap((square) => flag('exit', formatSquare(square))),
  ];
}

function limitWords({ moves, seconds, limit = DEFAULT_LIMITS }: RunFlags): string[] {
  const changed = Object.entries(limit).filter(([name, value]) => value !== DEFAULT_LIMITS[name as keyof Limits]);
  return [
    ...flag('moves', moves),
    ...flag('seconds', seconds),
    ...changed.flatMap(([name, value]) => flag('limit', `${name}=${value}`)),
  ];
}

function playerWords(player: Player): string[] {
  if (player.kind === 'house') return flag('bot', player.bot);
  if (player.kind === 'prolog') return flag('prolog', player.agent);
  return [...flag('protocol', player.protocol), '--', ...player.command];
}

function flag(name: string, value: string | number | undefined): string[] {
  return value === undefined ? [] : [`--${name}`, String(value)];
}
