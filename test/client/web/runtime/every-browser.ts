import { once } from 'node:events';
import { createServer } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { inClassroom } from '../../../support/browser.ts';
import { SAMPLE } from '../../../support/mazes.ts';
import { PATIENCE_MS } from '../../../support/patience.ts';
import { serveHere } from '../../../support/server.ts';
import { LONG_SILENCE } from '../silence-limit.ts';
import { driveRunner, LANGUAGES, starter, textOf } from './driver.ts';
import { NODE_BOTS } from './node-bots.ts';

export const SLOW = { timeout: 6 * PATIENCE_MS };

const ERRORS = {
  javascript: [
    ['let a = 1;\nlet b = (;\n', /^SyntaxError: Unexpected token$/, 2],
    ["import fs from 'fs';\n\nlet let;", /^SyntaxError/, 3],
    ['function f(square) {\n  return square.x;\n}\nf();', /^TypeError/, 2],
    [
      "import {\n  once,\n} from 'events';\nasync function f() {\n  await 1;\n  missing();\n}\nf();",
      /missing is not defined/,
      6,
    ],
    ["setTimeout(() => {\n  JSON.parse('{');\n});", /^SyntaxError.*JSON/, 2],
    ["process.stdin.on('data', () => {\n\n  throw new Error('mine');\n});", /^Error: mine$/, 3],
    ['const f = () => 1 + f();\nf();', /call stack|recursion/, 1],
    ["\nrequire('lodash');", /Cannot find module 'lodash'.*readline/, 2],
    ["const fs = require('fs');\nfs.readFileSync(0, 'utf8');", /waits for the end of standard input/, 2],
    ["class Bot {\n  constructor() {\n    require('fs').readSync(0, Buffer.alloc(9));\n  }\n}", /Use a for loop/, 3],
    [
      "const read = () => require('fs').readSync(0, Buffer.alloc(9));\n[1].map(read);\nconsole.log('on');",
      /Use a for loop/,
      3,
    ],
    ["const read = () => require('fs').readSync(0, Buffer.alloc(9));\n[read][0]().at.x;", /Use a for loop/, 2],
    ["\nrequire('assert').strictEqual(1, '1');", /^AssertionError: 1 !== '1'$/, 2],
  ],
  python: [
    ['x = 1\nif x\n    pass', /^SyntaxError: expected ':'$/, 2],
    ["import json\ndef f():\n    return json.loads('{')\nf()", /^JSONDecodeError/, 3],
    [
      'import functools, sys\nsys.setrecursionlimit(10**6)\n@functools.cache\ndef f(n):\n    return f(n + 1)\nf(0)',
      /^RecursionError/,
      5,
    ],
    ['\nimport numpy', /only the standard library/, 2],
  ],
  prolog: [
    ['a.\nb :- foo(.\nmaze(_, _).', /^Syntax error/, 2],
    ['maze(_, _) :- p(1).\np(X) :-\n    write(X),\n    X is foo + 1.', /foo\/0/, 4],
    ['maze(_, _) :-\n    controller:sense(_, _, _, _),\n    missing(1).', /Unknown procedure: missing\/1/, 3],
    ['maze(_, _) :- sleep(0.01),\n    missing(1).', /Unknown procedure: missing\/1/, 2],
    ['\nmaze(_, _) :- ( for(I, 1, 3) do atom_length(_, I) ).', /not sufficiently instantiated/, 2],
    ['maze(_, _) :-\n    with_output_to(string(_), controller:sense(_, _, _, _)).', /Call it outside/, 2],
  ],
};

/** Each moves once, says so, and then does what it is given for ever. */
const LOOPS = {
  javascript: (body: string) => `const lines = require('readline').createInterface(process.stdin);
    console.log('{"type": "move", "dir": "south"}');
    lines.on('line', (line) => { if (line.includes('"reply"')) { console.log('looping'); for (;;) { ${body} } } });`,
  python: (body: string) =>
    `input()\nprint('{"type": "move", "dir": "south"}')\ninput()\nprint('looping')\nwhile True: ${body || 'pass'}`,
  prolog: (body: string) =>
    `maze(_, _) :- controller:move(square(0, 1, _)), writeln(looping), repeat, ${body || 'true'}, fail.`,
};
const PRINT = { javascript: "console.log('flood')", python: "print('flood')", prolog: 'writeln(flood)' };

/** Each prints what an earlier run left, and leaves something. */
const TRACES = {
  javascript: 'console.log(globalThis.left, [].left); globalThis.left = Array.prototype.left = 1;',
  python: `import js, json, os
print(hasattr(json, "left"), hasattr(js, "left"), os.path.exists("left"))
json.left = js.left = 1
open("left", "w").close()`,
  prolog: `:- dynamic left/0.
    maze(_, _) :- forall(member(G, [left, exists_file(left)]), ( G -> write(yes) ; write(no) )),
                  assertz(left), tell(left), told.`,
};

/** A driver also hears of what a bot throws and of what it is refused, and would fail the test for them. */
function allowFaults(page) {
  page.removeAllListeners('pageerror');
  page.context?.().removeAllListeners('request');
}

/** What must hold in Chromium and in Firefox. `visit` opens a page. */
export function testRunner(visit) {
  async function open() {
    const server = await serveHere();
    const page = await visit(`${inClassroom(server.url)}/code`);
    expect(await page.evaluate('isSecureContext')).toBe(false);
    return { server, page, runner: await driveRunner(page) };
  }

  test('each usual way of reading standard input in Node works', SLOW, async () => {
    const { runner } = await open();
    for (const [name, source] of Object.entries(NODE_BOTS)) {
      const result = await runner.run('javascript', source, LONG_SILENCE);
      expect([result.outcome.status, result.error, textOf(result)], name).toEqual([
        'finished',
        undefined,
        'finished\n',
      ]);
    }
    const idle = await runner.run(
      'javascript',
      "setTimeout(() => console.log('%d:', 1, new Set([{ x: 2 }])), 5);",
      LONG_SILENCE,
    );
    expect(idle.outcome.reason).toMatch(/^It ended without handing in a path/);
    expect(textOf(idle)).toBe('1: Set(1) { { x: 2 } }\n');
  });

  test.for(LANGUAGES)(
    'in %s an error has its line, a loop can be stopped, and no run sees another',
    SLOW,
    async (language) => {
      const { server, page, runner } = await open();
      if (language === 'javascript') allowFaults(page);
      for (const [source, message, line] of ERRORS[language]) {
        const { error, outcome } = await runner.run(language, source, LONG_SILENCE);
        expect({ error, outcome }, source).toMatchObject({
          error: { message: expect.stringMatching(message), line },
          outcome: { status: 'resigned' },
        });
      }

      const traces = [
        await runner.run(language, TRACES[language], LONG_SILENCE),
        await runner.run(language, TRACES[language], LONG_SILENCE),
      ];
      for (const result of traces)
        expect(textOf(result).trim()).toMatch(/^(undefined undefined|False False False|nono)$/);

      // On a server, since that shows the test when the bot has made its move.
      const { id } = await server.race(SAMPLE);
      const credentials = { race: id, name: 'Ada', token: 'a-token-that-is-long-enough' };
      const looping = runner.race(language, LOOPS[language](PRINT[language]), credentials);
      await expect.poll(runner.moves).toBe(1);
      await runner.stop();
      expect(await looping).toMatchObject({ wasStopped: true, outcome: { status: 'racing', moves: 1 } });
      expect((await runner.race(language, starter(language), credentials)).outcome.status).toBe('finished');
    },
  );

  test('a flood of output is cut short, and a request or a crash after it still counts', SLOW, async () => {
    const { runner } = await open();
    const flood = "for (let line = 0; line < 50_000; line++) console.log('flood'.repeat(100));\n";
    const played = await runner.run('javascript', flood + NODE_BOTS['line events'], LONG_SILENCE);
    expect(played.outcome.status).toBe('finished');
    expect(textOf(played)).toMatch(/The rest is dropped\.\]\n$/);
    expect(textOf(played).length).toBeLessThan(1_100_000);
    expect((await runner.run('javascript', `${flood}missing();`, LONG_SILENCE)).error.line).toBe(2);
    const endless = await runner.run('javascript', "for (;;) process.stdout.write('x'.repeat(999));", LONG_SILENCE);
    expect(endless.outcome.reason).toMatch(/^It wrote a line past the limit/);
    const silent = await runner.run('javascript', LOOPS.javascript(''), { limits: { silenceSeconds: 2 } });
    expect(silent.outcome.reason).toMatch(/^It sent no request .* 2 s\./);
    expect(silent.outcome.reason).not.toContain('--limit');
  });

  test('a bot reaches neither what the page has stored, nor its own server, nor another', SLOW, async () => {
    let connections = 0;
    const other = createServer((socket) => {
      connections++;
      socket.end('HTTP/1.1 200 OK\r\nAccess-Control-Allow-Origin: *\r\nContent-Length: 0\r\n\r\n');
    }).listen(0, '127.0.0.1');
    onTestFinished(() => void other.close());
    await once(other, 'listening');
    const url = inClassroom(`http://127.0.0.1:${other.address().port}/`);
    const { server, page, runner } = await open();
    allowFaults(page);
    await page.evaluate("localStorage.key = 'secret'; indexedDB.open('keys'); 0");

    const attempts = {
      localStorage: 'localStorage.key',
      indexedDB: "event(indexedDB.open('keys'), 'success')",
      own: `fetch('${inClassroom(server.url)}/healthz', { mode: 'no-cors' })`,
      fetch: "fetch(url, { mode: 'no-cors' })",
      request: "{ const request = new XMLHttpRequest(); request.open('GET', url, false); request.send(); }",
      socket: "event(new WebSocket(url.replace('http', 'ws')), 'open')",
      events: "event(new EventSource(url), 'open')",
      script: 'importScripts(url)',
      module: "eval('import(url)')",
      font: "new FontFace('font', 'url(' + url + ')').load()",
      worker: 'new Worker(url)',
    };
    const result = await runner.run(
      'javascript',
      `const url = '${url}';
      const event = (target, name) => new Promise((resolve, reject) => {
        target.addEventListener(name, resolve);
        target.addEventListener('error', reject);
      });
      const waiting = setInterval(() => {}, 1000);
      for (const [name, attempt] of [${Object.entries(attempts).map(([name, code]) => `['${name}', async () => ${code}]`)}]) {
        console.log(name, await attempt().then(() => 'worked', () => 'refused'));
      }
      console.log(origin);
      clearInterval(waiting);`,
      LONG_SILENCE,
    );
    expect(textOf(result).split('\n')).toEqual([...Object.keys(attempts).map((name) => `${name} refused`), 'null', '']);
    expect(connections).toBe(0);
    // The browser can reach that server, so it was the sandbox that kept the bot from it.
    const tab = (await page.browserContext?.().newPage()) ?? (await page.context().browser().newPage());
    await tab.goto(url);
    await tab.close();
    expect(connections).toBeGreaterThan(0);
  });
}
