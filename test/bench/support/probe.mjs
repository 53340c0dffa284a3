// Loaded into each measured process with --import. It reports what the process has used, and ends it with its parent.
import { isMainThread } from 'node:worker_threads';

if (isMainThread) {
  // The channel is hidden from the program, since Colyseus would send reports of its own on it.
  const send = process.send.bind(process);
  process.send = undefined;
  process.on('message', () => {
    const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
    send({ micros: userCPUTime + systemCPUTime, peakMegabytes: (maxRSS * 1024) / 1e6 });
  });
  process.on('disconnect', () => process.exit());
}
