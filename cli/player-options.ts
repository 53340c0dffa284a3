import { accessSync, constants, existsSync, statSync } from 'node:fs';
import { basename, delimiter, join, parse, resolve } from 'node:path';
import { type Command, Option } from 'commander';
import { describeMissing, describeUnrunnable } from '../client/bridge/faults.ts';
import { type Player, PROTOCOLS, type Protocol } from '../client/bridge/player.ts';
import { findHouseBot, HOUSE_BOTS } from '../shared/bots/index.ts';
import { parseName, printable } from '../shared/protocol/name.ts';
import { orThrow } from '../shared/protocol/refusal.ts';
import { InputError } from './exit.ts';

export const PLAYER_USAGE = '(--bot NAME | --prolog AGENT.pl | [--protocol mms] -- COMMAND...)';

/** Leaves room for a number, in case the name is taken. */
const NAME_CHARACTERS = 30;

interface PlayerFlags {
  readonly bot?: string;
  readonly prolog?: string;
  readonly protocol?: Protocol;
}

/** The flags that name a player. Read them with `readPlayer`. */
export function addPlayerOptions(command: Command): Command {
  return command
    .option('--bot <name>', `a house bot: ${[...HOUSE_BOTS.keys()].join(', ')}`)
    .option('--prolog <agent.pl>', 'a Prolog agent, run on SWI-Prolog')
    .addOption(new Option('--protocol <name>', 'what the command after -- speaks (default: lines)').choices(PROTOCOLS))
    .allowExcessArguments();
}

/**
 * The player that a parsed command names, and the operands that came before `--`: commander does not tell the two
 * apart. Throws an `InputError` for a player that could not even start, so that it never takes a seat.
 */
export function readPlayer(command: Command, argv = process.argv): { player: Player; operands: string[] } {
  const { bot, prolog, protocol } = command.opts<PlayerFlags>();
  const words = argv.includes('--') ? argv.slice(argv.indexOf('--') + 1) : [];
  const operands = command.args.slice(0, command.args.length - words.length);
  const given = [bot, prolog, words[0]].filter((each) => each !== undefined);
  if (given.length !== 1) {
    throw new InputError(
      `Name ${given.length === 0 ? 'a' : 'only one'} player: --bot NAME, --prolog AGENT.pl, or a command after --, ` +
        'as in `-- python3 bot.py`.',
    );
  }
  if (protocol && words.length === 0) throw new InputError('--protocol goes with a command after --.');
  if (bot !== undefined) {
    orThrow(findHouseBot(bot));
    return { player: { kind: 'house', bot }, operands };
  }
  if (prolog !== undefined) {
    if (!isFile(prolog)) throw new InputError(`${printable(prolog)}: no such file.`);
    checkProgram('swipl');
    return { player: { kind: 'prolog', agent: prolog }, operands };
  }
  checkProgram(words[0] ?? '');
  return { player: { kind: 'command', command: words, protocol }, operands };
}

/** What to call a player that was given no name: its file or, if that is just `bot.py`, its folder. */
export function nameOf(player: Player): string {
  if (player.kind === 'house') return player.bot;
  const words = player.kind === 'prolog' ? [player.agent] : player.command;
  const { name, dir } = parse(resolve(words.slice(1).find(isFile) ?? words[0] ?? ''));
  const parsed = parseName((/^(bot|main)$/i.test(name) ? basename(dir) : name).slice(0, NAME_CHARACTERS));
  return parsed.ok ? parsed.value : 'bot';
}

function checkProgram(program: string): void {
  // Windows has rules of its own for finding a program, and reports a missing one when it is started.
  if (process.platform === 'win32') return;
  const folders = (process.env.PATH ?? '').split(delimiter);
  const places = program.includes('/') ? [program] : folders.map((folder) => join(folder, program));
  if (places.some(canRun)) return;
  const fault = places.some(existsSync) && program !== '' ? describeUnrunnable(program) : describeMissing(program);
  throw new InputError(printable(fault));
}

function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}

function canRun(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return isFile(path);
  } catch {
    return false;
  }
}
