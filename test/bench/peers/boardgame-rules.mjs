import { replyTo } from './reply.mjs';

/** A game for one, since players who shared a match would each be sent every move of the others. */
export const race = {
  name: 'race',
  disableUndo: true,
  setup: () => replyTo(0),
  moves: { move: { client: false, move: ({ G }) => replyTo(G.moves + 1) } },
};
