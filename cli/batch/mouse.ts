import type { Player } from '../../client/bridge/player.ts';

export function isMouse(player: Player): boolean {
  return player.kind === 'command' && player.protocol === 'mms';
}
