// 200 house bots on 30 mazes of 31×31, through the whole command: play, journal, replays, gradebook and report.
// Beside it, the same runs played through the rules alone. Run `npm run build:node` first.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { playHouseBot } from '../../dist/shared/bots/house-bot.js';
import { HOUSE_BOTS } from '../../dist/shared/bots/index.js';
import { parseReplay } from '../../dist/shared/protocol/replay-file.js';
import { Run } from '../../dist/shared/rules/run.js';

const [ENTRANTS, MAZES, SIDE, TARGET_SECONDS] = [200, 30, 31, 30];
const BIN = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));

function secondsOf(work) {
  const began = performance.now();
  work();
  return (performance.now() - began) / 1000;
}

const folder = mkdtempSync(join(tmpdir(), 'mazerace-bench-'));
try {
  const bots = [...HOUSE_BOTS.keys()];
  const entrants = Array.from({ length: ENTRANTS }, (_, at) => ({
    name: `team ${at + 1}`,
    bot: bots[at % bots.length],
  }));
  const mazes = [{ generate: { algorithm: 'braid', width: SIDE, height: SIDE, seed: 'bench' }, count: MAZES }];
  writeFileSync(join(folder, 'contest.json'), JSON.stringify({ mazes, entrants }));
  const command = [BIN, 'contest', 'contest.json', '--out', 'out'];
  const whole = secondsOf(() => execFileSync(process.execPath, command, { cwd: folder, stdio: 'pipe' }));

  const read = (name) => readFileSync(join(folder, 'out', name), 'utf8');
  const results = JSON.parse(read('results.json'));
  const played = results.mazes.map(({ replay }) => parseReplay(read(replay)).value.maze);
  let moves = 0;
  const bare = secondsOf(() => {
    for (const maze of played) {
      for (const { bot } of entrants) {
        const run = new Run(maze);
        playHouseBot(HOUSE_BOTS.get(bot), run);
        moves += run.moves;
      }
    }
  });
  assert.equal(
    results.entrants.flatMap(({ runs }) => runs).reduce((total, run) => total + run.moves, 0),
    moves,
  );

  console.log(`${ENTRANTS} house bots on ${MAZES} mazes of ${SIDE}×${SIDE}, ${moves} moves`);
  console.log(`the whole contest: ${whole.toFixed(1)} s (target: under ${TARGET_SECONDS} s)`);
  console.log(`the rules alone:   ${bare.toFixed(1)} s, so the contest takes ${(whole / bare).toFixed(1)}× that`);
  if (whole >= TARGET_SECONDS) process.exitCode = 1;
} finally {
  rmSync(folder, { recursive: true, force: true });
}
