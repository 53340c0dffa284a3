// Loaded into each measured process with --import. It reports what the process has used, and ends it with its parent.
import { isMainThread } from 'node:worker_threads';

if (isMainThread) {
  process.on('message', () => {
    const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
    process.send({ micros: userCPUTime + systemCPUTime, peakMegabytes: (maxRSS * 1024) / 1e6 });
  });
  process.on('disconnect', () => process.exit());
}
