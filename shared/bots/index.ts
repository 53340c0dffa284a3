import { printable } from '../protocol/name.ts';
import { accept, type Result, refuse } from '../protocol/refusal.ts';
import { dfs } from './dfs.ts';
import type { HouseBot } from './house-bot.ts';

export const HOUSE_BOTS: ReadonlyMap<string, HouseBot> = new Map([['dfs', dfs]]);

export function findHouseBot(name: string): Result<HouseBot> {
  const bot = HOUSE_BOTS.get(name);
  if (bot) return accept(bot);
  const known = [...HOUSE_BOTS.keys()].join(', ');
  return refuse('bad_message', `There is no house bot "${printable(name.slice(0, 40))}". Choose from: ${known}.`);
}
