import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Api } from '../../client/sdk/api.ts';
import { makeZip } from '../../node/submissions/zip.ts';
import { classroom, ON_TWO_MAZES, WALKER } from '../support/classroom.ts';
import { PROJECT } from '../support/cli.ts';
import { SAMPLE } from '../support/mazes.ts';
import { PATIENCE_MS } from '../support/patience.ts';
import { scratchFile, scratchFolder } from '../support/scratch.ts';
import { serveHere } from '../support/server.ts';
import { hasWindows, NODE_FOLDER, PYTHON_FOLDER, windowsForSuite, windowsPath } from './wine.ts';

const PERFECT_BOT = `import sys
print("\\u2192 thinking")
for request in ['{"type":"walk","steps":"SEES"}', '{"type":"exit","path":"SEES"}']:
    sys.stdin.readline()
    print(request)
`;

function botFolder(files = {}) {
  const cwd = scratchFolder();
  const all = { 'maze.txt': SAMPLE.replaceAll('\n', '\r\n'), 'walker.cjs': WALKER, 'bot.py': PERFECT_BOT, ...files };
  for (const [name, content] of Object.entries(all)) scratchFile(content, name, cwd);
  return cwd;
}

describe.skipIf(!hasWindows)('on Windows', { timeout: 6 * PATIENCE_MS }, () => {
  const windows = windowsForSuite();
  const run = (line, options) => windows.cli(['run', 'maze.txt', '--json', '--command', line], options);
  const marksOf = ({ stdout, stderr }) => (stdout ? JSON.parse(stdout).marks : stderr);

  test.for([
    ['python3 bot.py', 100],
    [`node 'my bots\\walker.cjs' "a b"`, 68.75],
    ['./launch', 68.75],
    ['launch.cmd', 68.75],
    [`cd 'my bots' && python3 ../bot.py 2>/dev/null`, 100],
  ])('run plays %s', async ([line, marks]) => {
    const cwd = botFolder({ 'my bots/walker.cjs': WALKER, 'launch.cmd': '@node "%~dp0walker.cjs"\r\n' });
    expect(marksOf(await run(line, { cwd }))).toBe(marks);
  });

  test("a bot's own Node.js is not taken for node", async () => {
    const cwd = botFolder({ 'Node.js': 'class Node {}' });
    expect(marksOf(await run('node walker.cjs', { cwd, env: { PATHEXT: '.COM;.EXE;.BAT;.CMD;.JS' } }))).toBe(68.75);
  });

  test('./bot is bot.exe, and a command may still follow --', async () => {
    const cwd = botFolder();
    copyFileSync(join(NODE_FOLDER, 'node.exe'), join(cwd, 'bot.exe'));
    expect(marksOf(await windows.cli(['run', 'maze.txt', '--json', '--', './bot', 'walker.cjs'], { cwd }))).toBe(68.75);
  });

  test("python3 is py where the only python3 is the Microsoft Store's stand-in", async () => {
    const stub =
      '@echo Python was not found; run without arguments to install from the Microsoft Store\r\n@exit /b 9009\r\n';
    const launcher = `@"${windowsPath(PYTHON_FOLDER)}\\python.exe" %*\r\n`;
    const cwd = botFolder({ 'store/python3.cmd': stub, 'store/python.cmd': stub, 'launcher/py.cmd': launcher });
    const [store, py] = [join(cwd, 'store'), join(cwd, 'launcher')];
    expect(marksOf(await run('python3 bot.py', { cwd, path: [store, py] }))).toBe(100);
    expect(await run('python3 bot.py', { cwd, path: [store] })).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/Python 3 was not found.*Microsoft Store/),
    });
  });

  test("a mouse's Windows line ends are no fault", async () => {
    const mouse = 'print("wallFront")\ninput()\nprint("moveForward")\ninput()\n';
    const cwd = botFolder({ 'mouse.py': mouse, 'lane.txt': '+---+\n| G |\n+   +\n| S |\n+---+\n' });
    const args = ['run', 'lane.txt', '--json', '--protocol', 'mms', '--command', 'python3 mouse.py'];
    expect(marksOf(await windows.cli(args, { cwd }))).toBe(100);
  });

  test('a bot that does not end is killed before the next run', async () => {
    const cwd = botFolder({
      'bot.py': `lock = open("lock", "w")\n${PERFECT_BOT}import time\ntime.sleep(1000)\n`,
      // Windows cannot delete a file that a living process has open.
      'rival.py': `import os\nos.remove("lock")\n${PERFECT_BOT}`,
    });
    const flags = ['--jobs', '1', '--json', '--against', 'python3 rival.py'];
    const { stdout } = await windows.cli(['eval', 'maze.txt', ...flags, '--command', 'python3 bot.py'], { cwd });
    expect(JSON.parse(stdout)).toMatchObject({ marks: 100, against: { marks: 100 } });
  });

  test('eval gives a rival its marks, and passes a secret whatever the case of its name', async () => {
    const cwd = botFolder({ 'bot.py': `import os\nos.environ["MODEL_API_KEY"]\n${PERFECT_BOT}` });
    const flags = ['--json', '--pass-env', 'model_api_key', '--against', 'node walker.cjs'];
    const env = { MODEL_API_KEY: 'sesame' };
    const { stdout } = await windows.cli(['eval', 'maze.txt', ...flags, '--command', 'python3 bot.py'], { cwd, env });
    expect(JSON.parse(stdout)).toMatchObject({ marks: 100, against: { marks: 68.75, wins: 1 } });
  });

  test('a line that only sh can read is refused, and not scored', async () => {
    const args = ['eval', 'maze.txt', '--bot', 'dfs', '--against', 'DEPTH=3 node walker.cjs'];
    const refused = await windows.cli(args, { cwd: botFolder() });
    expect(refused).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining('written for `sh`') });
  });

  test('connect races, and a missing program takes no seat', async () => {
    const server = await serveHere();
    const { id } = await server.race(SAMPLE);
    const connect = (line) =>
      windows.cli(['connect', server.url, '--race', id, '--command', line], { cwd: botFolder() });
    for (const line of ['java Bot.java', './bot']) {
      expect(await connect(line)).toMatchObject({ status: 2, stderr: expect.stringMatching(/`\S+` was not found/) });
    }
    expect((await connect('python3 bot.py')).status).toBe(0);
    expect((await server.api.race(id)).standings).toMatchObject([{ status: 'finished', moves: 4, marks: 100 }]);
  });

  const grade = (room, options) =>
    windows.cli(['contest', 'contest.yaml', '--out', 'out'], { cwd: room.folder, ...options });
  const STARTER = readFileSync(`${PROJECT}client/starters/bot.py`, 'utf8');
  const BUILD = `require('node:fs').copyFileSync('source.txt', 'built.cjs')`;

  test('contest builds and marks a class, and gives 0 only to the entrant at fault', async () => {
    const entrants = [
      { name: 'ada', dir: 'ada', command: 'node walker.cjs' },
      { name: 'bob', dir: 'bob', build: 'node build.cjs && echo built', command: 'node built.cjs' },
      { name: 'cy', dir: 'cy', command: 'python3 bot.py' },
      { name: 'di', dir: 'di', command: './bot' },
    ];
    const files = { 'ada/walker.cjs': WALKER, 'bob/source.txt': WALKER, 'bob/build.cjs': BUILD };
    const room = classroom({ entrants }, { ...files, 'cy/bot.py': STARTER, 'di/notes.txt': '' });
    expect(await grade(room)).toMatchObject({ status: 0 });
    expect(room.marks()).toEqual({ ada: ON_TWO_MAZES, bob: ON_TWO_MAZES, cy: ON_TWO_MAZES, di: 0 });
    expect(room.runsOf('di')[0].reason).toContain('`./bot` was not found');
  });

  test("contest takes a platform's download to its gradebook, and holds frozen marks", async () => {
    const book = (grade) => `Student,ID,Maze (1)\r\nPoints Possible,,16\r\nZoë,501,${grade}\r\n`;
    const room = classroom({ entrants: [{ lms: 'all.zip', gradebook: 'book.csv' }] }, { 'book.csv': book('') });
    const handIn = async (files) => room.write('all.zip', await makeZip([['zoe_501_9_hw.zip', await makeZip(files)]]));
    await handIn([["my work/Zoë's Bot (2).PY", STARTER]]);
    const frozen = await windows.cli(['contest', 'contest.yaml', '--out', 'out', '--freeze'], { cwd: room.folder });
    expect([frozen.status, room.read('out/upload/gradebook.csv')]).toEqual([0, book('13.50')]);
    await handIn([['bot.py', '1 / 0']]);
    expect(await grade(room)).toMatchObject({ status: 0 });
    expect([room.marks(), room.has('out/feedback/501.html')]).toEqual([{ Zoë: ON_TWO_MAZES }, true]);
  });

  test.for([
    ['Python', { command: 'python3 bot.py' }, /Python 3 was not found/],
    ['a compiler', { build: 'g++ -o bot bot.cpp', command: './bot' }, /`g\+\+` was not found/],
  ])('a grader without %s stops the contest, and marks nobody', async ([, entry, cause]) => {
    const room = classroom({ entrants: [{ folders: 'class', ...entry }] }, { 'class/ada/bot.py': STARTER });
    expect(await grade(room, { path: [] })).toMatchObject({ status: 2, stderr: expect.stringMatching(cause) });
    expect(room.has('out/grades.csv')).toBe(false);
  });

  test('serve opens a database of version 1, and backup copies it', async () => {
    const cwd = scratchFolder();
    const V1 = `${PROJECT}test/fixtures/v1`;
    scratchFile(readFileSync(`${V1}/mazerace.sqlite`), 'data/mazerace.sqlite', cwd);
    const server = windows.startCli(['serve', '--port', '0', '--data', 'data'], { cwd });
    const address = () => /http:\/\/127\.0\.0\.1:\d+(?=\s)/.exec(server.output().stdout)?.[0];
    await expect.poll(address, { timeout: 4 * PATIENCE_MS }).toBeDefined();
    const { routes } = JSON.parse(readFileSync(`${V1}/sqlite.json`, 'utf8'));
    for (const [path, body] of Object.entries(routes)) {
      expect(await (await fetch(address() + path)).json()).toMatchObject(body);
    }
    expect(await new Api(address()).openRace({ maze: { id: 'first-steps' } })).toHaveProperty('id');
    expect(await windows.cli(['backup', '--data', 'data', 'copy'], { cwd })).toMatchObject({ status: 0 });
  });
});
