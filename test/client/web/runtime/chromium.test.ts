import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { RULES_NAMES } from '../../../../shared/rules/index.ts';
import { CHROMIUM, inClassroom, useBrowser } from '../../../support/browser.ts';
import { cli, PROJECT } from '../../../support/cli.ts';
import { SAMPLE } from '../../../support/mazes.ts';
import { findProgram } from '../../../support/programs.ts';
import { scratchFile } from '../../../support/scratch.ts';
import { serveHere } from '../../../support/server.ts';
import { LONG_SILENCE } from '../silence-limit.ts';
import { driveRunner, LANGUAGES, starter, starterPath } from './driver.ts';
import { SLOW, testRunner } from './every-browser.ts';
import { NODE_BOTS } from './node-bots.ts';

const IN_TERMINAL = {
  javascript: ['node', '--command', `node ${starterPath('javascript')}`],
  python: ['python3', '--command', `python3 ${starterPath('python')}`],
  prolog: ['swipl', '--prolog', starterPath('prolog')],
};

describe.skipIf(!CHROMIUM)('bots in Chromium', () => {
  const visit = useBrowser();
  const open = async () => driveRunner(await visit(`${inClassroom((await serveHere()).url)}/code`));

  testRunner(visit);

  test.for(LANGUAGES)(
    'the %s starter plays as under `mazerace run`, by every rule set',
    SLOW,
    async (language, { skip }) => {
      const [program, ...player] = IN_TERMINAL[language];
      if (!findProgram(program)) skip();
      const runner = await open();
      const maze = (
        await cli(['maze', 'generate', '--kind', 'thin', '--width', '8', '--height', '8', '--seed', 'editor'])
      ).stdout;
      for (const rules of RULES_NAMES) {
        const file = scratchFile('', 'replay.json');
        await cli(['run', scratchFile(maze), '--rules', rules, '--replay', file, ...player]);
        const { runs, standings } = JSON.parse(readFileSync(file, 'utf8'));
        const { replay } = await runner.run(language, starter(language), { maze, rules, ...LONG_SILENCE });
        expect(runs[0].status).toBe('finished');
        expect(replay.runs).toEqual([{ ...runs[0], name: 'bot' }]);
        expect(replay.standings).toEqual([{ ...standings[0], name: 'bot' }]);
      }
    },
  );

  test('notes and output are kept with their moves, however Python reads its input', SLOW, async () => {
    const source = `import json, os, sys
def ask(read, **request):
    print(json.dumps(request))
    return json.loads(read())
sys.stdin.buffer.readline()
print("\\x1b[31mZoë 🐭")
ask(open(0).readline, type="walk", steps="SE")
print("half way", file=sys.stderr)
ask(lambda: os.read(0, 9999), type="note", text="here")
ask(sys.stdin.readline, type="walk", steps="ES")
print(ask(input, type="exit")["status"], repr(sys.stdin.read()), end="")`;
    const { output, replay } = await (await open()).run('python', source, LONG_SILENCE);
    expect(output).toEqual([
      { move: 0, text: 'Zoë 🐭\n', isError: false },
      { move: 2, text: 'half way\n', isError: true },
      { move: 4, text: "finished ''\n", isError: false },
    ]);
    expect(replay.runs[0].notes).toEqual([{ move: 2, text: 'here' }]);
  });

  test('a download shows its progress, and one that fails can be tried again', SLOW, async () => {
    const page = await visit(`${inClassroom((await serveHere()).url)}/code`);
    const runner = await driveRunner(page);
    await page.route('**/swipl*.gz', (route) => route.abort());
    await expect(runner.prepare('prolog')).rejects.toThrow('did not arrive. Try again');
    await page.unrouteAll();
    const progress = await runner.prepare('prolog');
    const { total } = progress[0];
    expect([progress[0].loaded, progress.at(-1).loaded]).toEqual([0, total]);
    expect(total).toBeGreaterThan(1_000_000);
    expect(await runner.prepare('prolog')).toEqual([]);
  });

  test('a browser that cannot suspend WebAssembly is told so, and still runs Prolog', SLOW, async () => {
    const page = await visit(`${inClassroom((await serveHere()).url)}/code`);
    await page.evaluate('delete WebAssembly.Suspending');
    const runner = await driveRunner(page);
    await expect(runner.prepare('python')).rejects.toThrow('too old to run Python');
    expect((await runner.run('prolog', 'maze(_, _) :- halt.', LONG_SILENCE)).outcome.reason).toMatch(
      /exit\(Path\) before halt/,
    );
  });
});

test('the bots that show how Node is read do run in Node', SLOW, async () => {
  for (const [name, source] of Object.entries(NODE_BOTS)) {
    const command = `node ${scratchFile(source, 'bot.js')}`;
    const { stderr, status } = await cli(['run', scratchFile(SAMPLE), '--command', command]);
    expect([status, stderr], name).toEqual([0, expect.stringMatching(/^finished$/m)]);
  }
});

test('only the editor and its sandbox have a policy of their own', async () => {
  const { http } = await serveHere();
  const policyOf = async (path: string) => (await http('GET', path)).headers.get('content-security-policy');
  const usual = await policyOf('/');
  expect(usual).not.toContain('unsafe');
  for (const path of ['/workshop', '/code/runtime/sandbox.html']) expect(await policyOf(path)).toBe(usual);
  expect(await policyOf('/code')).toBe(`${usual};style-src 'self' 'unsafe-inline'`);
  expect(await policyOf('/code/sandbox')).toMatch(/^sandbox allow-scripts;default-src 'none';/);
});

test.for([
  ['pyodide.txt', 'Mozilla Public License'],
  ['python.txt', 'PYTHON SOFTWARE FOUNDATION LICENSE'],
  ['swipl-wasm.txt', 'Simplified BSD'],
  ['acorn.txt', 'MIT License'],
  ['editor.md', '@codemirror/view'],
])('the build holds the licence %s', ([name, words]) => {
  expect(readFileSync(`${PROJECT}dist/web/licenses/${name}`, 'utf8')).toContain(words);
});
