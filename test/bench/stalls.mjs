// The longest that one player waits for a move while another user asks for something heavy.
// Usage: node test/bench/stalls.mjs [WORD…]
import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { HEAVY_REQUESTS } from './support/heavy-requests.mjs';
import { openLongRace } from './support/players.mjs';
import { serve } from './support/processes.mjs';
import { against, chooseCases, printTable } from './support/report.mjs';

/** Some work goes on after its reply. */
const AFTERMATH_MS = 300;

const CASES = { 'nothing else': (_, measure) => measure('for 3 s', () => setTimeout(3000)), ...HEAVY_REQUESTS };

for (const [name, ask] of chooseCases(CASES, 20)) {
  const rows = [];
  const server = await serve();
  const workerData = { url: server.url, race: (await openLongRace(server)).id, moves: 1_000_000 };
  const steadyPlayer = new Worker(new URL('support/steady-player.mjs', import.meta.url), { workerData });
  async function longestWait() {
    steadyPlayer.postMessage('report');
    return (await once(steadyPlayer, 'message'))[0];
  }

  await ask(server, async (part, work) => {
    await Promise.all([longestWait(), server.usage({ turns: true })]);
    const began = performance.now();
    const result = await work();
    const seconds = (performance.now() - began) / 1000;
    await setTimeout(AFTERMATH_MS);
    const { turnMs, peakMegabytes } = await server.usage();
    rows.push({
      [name]: part,
      Took: `${seconds.toFixed(2)} s`,
      "Another player's longest wait": against(await longestWait(), 100, ' ms'),
      'Longest turn, processor time': `${turnMs?.toFixed(0) ?? '?'} ms`,
      'Peak memory so far': `${peakMegabytes.toFixed(0)} MB`,
    });
    return result;
  });
  await steadyPlayer.terminate();
  await server.stop();
  printTable(rows);
}
