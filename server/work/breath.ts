import { setImmediate } from 'node:timers/promises';

const SLICE_MS = 8;

/** For long work on the main thread: await the result between pieces, and other players get their turn. */
export function breather(): () => Promise<void> | undefined {
  let sliceBegan = performance.now();
  return () => {
    if (performance.now() - sliceBegan < SLICE_MS) return undefined;
    return setImmediate().then(() => {
      sliceBegan = performance.now();
    });
  };
}
