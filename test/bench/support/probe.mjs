// Loaded into each measured process with --import. It reports what the process has used, and ends it with its parent.
import { existsSync, readFileSync } from 'node:fs';
import { isMainThread } from 'node:worker_threads';

const THREAD_TIME = '/proc/thread-self/schedstat';
const SAMPLE_MS = 2;

/**
 * Gives a reader of the most processor time that one turn of the event loop has taken since it was last read.
 * Unlike a wait, that hardly depends on what else the machine is doing. Linux only.
 */
function watchTurns() {
  if (!existsSync(THREAD_TIME)) return () => undefined;
  const usedMs = () => Number.parseInt(readFileSync(THREAD_TIME, 'utf8'), 10) / 1e6;
  let [before, longestMs] = [usedMs(), 0];
  setInterval(() => {
    const now = usedMs();
    [before, longestMs] = [now, Math.max(longestMs, now - before)];
  }, SAMPLE_MS);
  return () => {
    const found = longestMs;
    longestMs = 0;
    return found;
  };
}

if (isMainThread) {
  // The channel is hidden from the program, since Colyseus would send reports of its own on it.
  const send = process.send.bind(process);
  process.send = undefined;
  let longestTurn;
  process.on('message', ({ turns }) => {
    if (turns) longestTurn ??= watchTurns();
    const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
    send({ micros: userCPUTime + systemCPUTime, peakMegabytes: (maxRSS * 1024) / 1e6, turnMs: longestTurn?.() });
  });
  process.on('disconnect', () => process.exit());
}
