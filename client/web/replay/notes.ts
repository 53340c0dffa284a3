import { formatSquare } from '../../../shared/maze/square.ts';
import type { Note, NotedSquare } from '../../../shared/rules/note.ts';

/** How many of a run's notes it had written by a move. */
export function notesBy(notes: readonly Note[], move: number): number {
  return notes.findLastIndex((note) => note.move <= move) + 1;
}

/** The drawing that these notes leave behind. */
export function drawingOf(notes: readonly Note[]): NotedSquare[] {
  const drawn = new Map<string, NotedSquare>();
  const lastWipe = notes.findLastIndex(({ clear }) => clear);
  for (const { squares = [] } of notes.slice(Math.max(0, lastWipe))) {
    for (const square of squares) drawn.set(formatSquare(square), square);
  }
  return [...drawn.values()].filter(({ color, text }) => color || text);
}
