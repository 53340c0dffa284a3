import { execFile, spawn } from 'node:child_process';
import { chmodSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { BIN, PROJECT } from '../support/cli.ts';
import { PATIENCE_MS } from '../support/patience.ts';
import { findProgram } from '../support/programs.ts';
import { scratchFile, scratchFolder } from '../support/scratch.ts';
import { serveHere } from '../support/server.ts';
import { codeIn } from './pages.ts';

const execute = promisify(execFile);

test.skipIf(!findProgram('python3'))(
  'the first-bot page can be followed in an empty folder',
  { timeout: 8 * PATIENCE_MS },
  async () => {
    const { url } = await serveHere();
    // `eval` is given a few of its mazes: Python starts anew for each.
    const script = `#!/bin/sh\n[ "$1" = eval ] && set -- "$@" --count 8\nexec '${process.execPath}' '${BIN}' "$@"\n`;
    const command = scratchFile(script, 'mazerace');
    chmodSync(command, 0o755);
    const env = { ...process.env, PATH: dirname(command) + delimiter + process.env.PATH };
    const type = async (lines, cwd) => (await execute('sh', ['-ec', lines], { cwd, env })).stdout;
    const marksIn = (printed) => Number(/^mybot: ([\d.]+)/m.exec(printed)[1]);
    const [race, measure, measureAgain, watch, ...unfollowed] = codeIn('first-bot.md', 'sh');
    expect(unfollowed).toEqual([]);

    const empty = scratchFolder();
    expect(await type(race.replace('http://127.0.0.1:3000', url), empty)).toMatch(/SUCCESS[\s\S]*mybot \(you\)/);
    const cwd = join(empty, 'mybot');
    const before = await type(measure, cwd);
    expect(before).toContain('SUCCESS');

    const [better] = codeIn('first-bot.md', 'python');
    const bot = join(cwd, 'bot.py');
    writeFileSync(bot, readFileSync(bot, 'utf8').replace(/def choose.*?return ways\[0\]\n/s, better));
    expect(marksIn(await type(measureAgain, cwd))).toBeGreaterThan(marksIn(before));

    const watching = spawn('sh', ['-c', `exec ${watch}`], { cwd, env });
    onTestFinished(() => void watching.kill('SIGKILL'));
    let printed = '';
    watching.stderr.on('data', (text) => {
      printed += text;
    });
    await expect.poll(() => printed).toContain('Ctrl-C');
    const [, server, id] = /(http:\S+)\/races\/(\S+)#/.exec(printed);
    expect(await (await fetch(`${server}/api/races/${id}/replay`)).text()).toContain('orange');
  },
);

test('the example on bare socket.io-client finishes a race', async () => {
  const { url } = await serveHere();
  const bot = scratchFile(codeIn('bots.md', 'js')[0], 'bot.mjs');
  symlinkSync(`${PROJECT}node_modules`, join(dirname(bot), 'node_modules'));
  expect((await execute(process.execPath, [bot, url])).stdout).toContain('finished');
});
