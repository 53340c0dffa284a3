import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { BIN, cli } from '../support/cli.ts';
import { reading } from '../support/maze-summary.ts';
import { SAMPLE } from '../support/mazes.ts';
import { PATIENCE_MS } from '../support/patience.ts';
import { findProgram } from '../support/programs.ts';
import { scratchFile, scratchFolder } from '../support/scratch.ts';

const maze = (...args: string[]) => cli(['maze', ...args]);

test('info gives the facts as one JSON value, with the ends that flags name', async () => {
  const { stdout } = await maze('info', scratchFile(SAMPLE), '--exit', '2,0', '--exit', '0,2', '--json');
  expect(JSON.parse(stdout)).toEqual({
    format: 'raw',
    kind: 'blocks',
    width: 3,
    height: 3,
    entrance: { x: 0, y: 0 },
    exits: [
      { x: 2, y: 0 },
      { x: 0, y: 2 },
    ],
    shortest: 2,
  });
});

test('info says which convention placed the ends', async () => {
  expect((await maze('info', scratchFile('0 1\n0 0\n'))).stdout).toMatch(
    /^Assumed +the entrance is the north-west corner/m,
  );
});

const GAPPED = '# ###\n#   #\n### #\n';
const ASSUMED = 'Assumed that the entrance is the first gap in the outer wall and the exit is the second.';

test.each([
  ['maze', 'solve'],
  ['run', '--bot', 'dfs'],
])('%s %s tells what was assumed, apart from its output', async (...args) => {
  const file = scratchFile(GAPPED);
  expect(await cli([...args, file])).toMatchObject({ status: 0, stderr: `${file}: ${ASSUMED}\n` });
});

test('eval tells an assumption once for all the files that share it', async () => {
  const cwd = scratchFolder();
  const names = ['a.txt', 'b.txt', 'c.txt', 'd.txt'];
  for (const name of names) scratchFile(GAPPED, name, cwd);
  const { stderr } = await cli(['eval', ...names, '--bot', 'dfs', '--json'], { cwd });
  expect(stderr).toBe(`a.txt, b.txt, c.txt and 1 more: ${ASSUMED}\n`);
});

test('a contest file names the symbols of a maze, and contest tells what was still assumed', async () => {
  const cwd = scratchFolder();
  scratchFile('3733\n3773\n3373\n', 'own.txt', cwd);
  scratchFile(
    'mazes:\n  - {file: own.txt, wall: 3, floor: 7}\nentrants:\n  - {name: Ada, bot: dfs}\n',
    'contest.yaml',
    cwd,
  );
  const { status, stderr } = await cli(['contest', 'contest.yaml', '--out', 'results'], { cwd });
  expect([status, stderr]).toEqual([0, expect.stringContaining(`own.txt: ${ASSUMED}`)]);
});

test('convert takes named symbols and a square as PowerShell passes it, and writes to --out', async () => {
  const out = join(scratchFolder(), 'maze.raw');
  const flags = ['--wall', '=', '--floor', '~', '--entrance', '0 0', '--exit', '2,1', '--to', 'raw', '--out', out];
  expect(await maze('convert', scratchFile('~=~\n~~~\n'), ...flags)).toEqual({ status: 0, stdout: '', stderr: '' });
  expect(readFileSync(out, 'utf8')).toBe('EW \n  X\n');
});

test('a library id serves from any folder, unless a file there has that name', async () => {
  const cwd = scratchFolder();
  expect((await cli(['maze', 'info', 'micromouse'], { cwd })).stdout).toContain('16 wide, 16 high');
  scratchFile('EX', 'micromouse', cwd);
  expect((await cli(['maze', 'draw', 'micromouse'], { cwd })).stdout).toBe(' X 0 1\nY+----+\n0| E X|\n +----+\n');
});

test.each([
  [() => ['info', scratchFile('E X\nE  ')], /maze\.txt, line 2: a second entrance at 0,1; the first is at 0,0\./],
  [() => ['info', 'first-step'], /first-step: no such file.*mazerace maze list/],
  [() => ['info', scratchFile('EX'), '--exit', '1'], /Give a square as X,Y/],
  [() => ['convert', 'micromouse', '--to', 'raw'], /thin walls.*Add --blocks/],
  [() => ['generate', '--width', '99999999'], /past the limit of 2049/],
  [() => ['solve'], /Name a maze/],
])('bad input gets one line and status 2: %$', async (args, message) => {
  const { status, stdout, stderr } = await maze(...args());
  expect([status, stdout, stderr.trimEnd().split('\n')]).toEqual([2, '', [expect.stringMatching(message)]]);
});

test('convert --blocks redraws thin walls for a format of blocks', async () => {
  const { stdout } = await maze(
    'convert',
    scratchFile('+-+-+\n|S|G|\n+ + +\n|   |\n+-+-+\n'),
    '--to',
    'raw',
    '--blocks',
  );
  expect(stdout).toBe('EWX\n W \n   \n');
});

test('convert says when a binary file will need its format named', async () => {
  const ring = scratchFile('E    \n WWW \n WWW \n WWW \n    X\n');
  expect((await maze('convert', ring, '--to', 'binary')).stderr).toContain('Read it with --format binary');
});

test('generate tells the seed that it drew, and that seed makes the maze again', async () => {
  const first = await maze('generate');
  const [, seed = ''] = /^Seed: ([\da-f]{32})\n$/.exec(first.stderr) ?? [];
  expect(await maze('generate', '--seed', seed)).toEqual({ status: 0, stdout: first.stdout, stderr: '' });
});

test('generate takes the kind and the ends that its format needs', async () => {
  const { stdout } = await maze('generate', '--width', '3', '--height', '3', '--to', 'num');
  expect(reading(stdout)).toMatch(/^0,2 > 1,1: /);
});

test('solve shows the maze, the squares tried, and the path by row and column', async () => {
  expect((await maze('solve', scratchFile(SAMPLE), '--with', 'recursive')).stdout).toBe(
    [
      'The maze:',
      ...[' X 0 1 2', 'Y+------+', '0| EWW  |', '1|      |', '2|  WW X|', ' +------+', ''],
      'Squares tried by recursive: 7 (+ on the path, - off it)',
      ...[' X 0 1 2', 'Y+------+', '0| EWW -|', '1| + + +|', '2| -WW X|', ' +------+', ''],
      'A path of length 4, as (row,col):',
      '(0,0) (1,0) (1,1) (1,2) (2,2)\n',
    ].join('\n'),
  );
});

test('solve says when there is no way, with status 1', async () => {
  const { status, stdout } = await maze('solve', scratchFile('E W\nWWX\n'));
  expect([status, stdout.endsWith('\nNo solution found.\n')]).toEqual([1, true]);
});

const python = findProgram('python3');

describe.skipIf(!python)('on a terminal', () => {
  test('solve asks for a maze and a solver, and again after a wrong answer', () => {
    const onTerminal = 'import pty, sys; pty.spawn(sys.argv[1:])';
    const { stdout } = spawnSync('python3', ['-c', onTerminal, process.execPath, BIN, 'maze', 'solve'], {
      input: 'nowhere\n3\n9\nastar\n',
      encoding: 'utf8',
      timeout: PATIENCE_MS,
    });
    expect(stdout).toMatch(/the-fork.*nowhere: no such file.*Choose a number from 1 to 4.*tried by astar.*length 13/s);
  });
});
