import { useLayoutEffect, useReducer } from 'preact/hooks';
import type { Timeline } from './timeline.ts';

/** Renders again at each whole move. For small components only: that may be every frame. */
export function useEveryMove(timeline: Timeline): void {
  const [, renderAgain] = useReducer((count: number, _: undefined) => count + 1, 0);
  useLayoutEffect(() => timeline.listen(() => renderAgain(undefined)), [timeline]);
}
