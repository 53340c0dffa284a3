import { launch } from 'puppeteer-core';
import { describe, expect, onTestFinished, test } from 'vitest';
import { FIREFOX, useFirefox } from '../client/web/firefox-driver.ts';
import { driveRunner, LANGUAGES, starter } from '../client/web/runtime/driver.ts';
import { SLOW, testRunner } from '../client/web/runtime/every-browser.ts';
import { LONG_SILENCE } from '../client/web/silence-limit.ts';
import { CHROMIUM, inClassroom, useBrowser } from '../support/browser.ts';
import { faultyProxy } from '../support/faulty-proxy.ts';
import { SAMPLE } from '../support/mazes.ts';
import { PATIENCE_MS } from '../support/patience.ts';
import { serveRestartable } from '../support/restartable-server.ts';
import { serveHere } from '../support/server.ts';
import { ADMIN_KEY } from '../support/server-process.ts';

/** Each passes the limit that it is to meet, and then stops, so that a broken limit cannot exhaust the machine. */
const EAT_MEMORY = {
  javascript: 'const kept = []; for (;;) if (kept.length < 625) kept.push(new Array(100_000).fill(0.5));',
  python: 'kept = []\nfor _ in range(25): kept.append(bytes(50_000_000))',
  prolog: 'maze(_, _) :- format(string(Text), "~*c", [10000000, 32]), between(1, 125, _), assertz(kept(Text)), fail.',
};

describe.skipIf(!FIREFOX)('bots in Firefox', () => {
  const visit = useFirefox();

  testRunner(visit);

  test('bots that eat memory leave the page, and the next run, alive', SLOW, async () => {
    const runner = await driveRunner(await visit(`${(await serveHere()).url}/code`));
    expect((await runner.run('python', EAT_MEMORY.python, LONG_SILENCE)).outcome.reason).toMatch(
      /^It ran out of memory/,
    );
    // Firefox has no limit for JavaScript that a page could set, so it is the time that ends this one.
    const { outcome } = await runner.run('javascript', EAT_MEMORY.javascript, { limits: { silenceSeconds: 1 } });
    expect(outcome.status).toBe('resigned');
    expect((await runner.run('javascript', starter('javascript'), LONG_SILENCE)).outcome.status).toBe('finished');
  });
});

test.skipIf(!CHROMIUM).for(LANGUAGES)(
  'a %s bot that eats memory leaves the page, and the next run, alive',
  SLOW,
  async (language) => {
    const args = [
      '--headless',
      '--no-sandbox',
      // As on a desktop. The headless shell would keep every frame in the page's process.
      '--site-per-process',
      '--disable-gpu',
      '--disable-component-update',
      '--disable-background-networking',
      '--no-proxy-server',
      '--js-flags=--max-old-space-size=256',
    ];
    // Playwright takes a frame's crash for the page's, and Puppeteer's own flags turn the isolation of frames off.
    const browser = await launch({
      executablePath: CHROMIUM,
      args,
      ignoreDefaultArgs: true,
      waitForInitialPage: false,
      timeout: 0,
    });
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    page.setDefaultTimeout(PATIENCE_MS);
    await page.goto(`${(await serveHere()).url}/code`);
    const runner = await driveRunner(page);
    expect((await runner.run(language, EAT_MEMORY[language], LONG_SILENCE)).outcome.reason).toMatch(
      /^It ran out of memory/,
    );
    expect((await runner.run(language, starter(language), LONG_SILENCE)).outcome.status).toBe('finished');
  },
);

describe.skipIf(!CHROMIUM)('a bot that races from a page', () => {
  const visit = useBrowser();

  test.for(LANGUAGES)('in %s loses no move to a lost reply or a restart, and repeats none', SLOW, async (language) => {
    const server = await serveRestartable();
    const link = await faultyProxy(server.url);
    const runner = await driveRunner(await visit(`${inClassroom(link.url)}/code`));
    const { replay } = await runner.run(language, starter(language), LONG_SILENCE);
    const { id } = await server.api.openRace({ maze: { text: SAMPLE }, pace: 300 });

    link.loseNext(/"ok":true[^\]]*"moves":2\b/);
    const racing = runner.race(language, starter(language), { race: id, name: 'Ada' });
    await expect.poll(link.cuts).toBe(1);
    await server.crash();
    await server.again();

    expect((await racing).outcome).toMatchObject({ status: 'finished', moves: replay.runs[0].steps.length });
    await expect.poll(async () => (await server.api.replay(id)).runs[0].steps).toBe(replay.runs[0].steps);
  });

  test("in a tournament is never sent the entrant's key", SLOW, async () => {
    const server = await serveHere();
    const plan = { name: 'Cup', entrants: [{ name: 'Ada' }], mazes: [{ text: SAMPLE }], breakSeconds: 0 };
    const { id, hostKey, entrants } = await server.api.openTournament(plan, ADMIN_KEY);
    const [{ key }] = entrants;
    const page = await visit(`${inClassroom(server.url)}/code`);
    // The sandbox has no storage and no network, so these messages are all that it can ever know.
    await page.evaluate(`window.sent = [];
      const { postMessage } = MessagePort.prototype;
      MessagePort.prototype.postMessage = function (...args) {
        sent.push(JSON.stringify(args[0]));
        postMessage.apply(this, args);
      }; 0`);
    const runner = await driveRunner(page);
    await runner.prepare('javascript');
    await server.http('POST', `/api/tournaments/${id}/enter`, {}, key);
    await server.api.startTournament(id, hostKey);
    const raceOfRound = async () =>
      (await server.http('GET', `/api/tournaments/${id}`, undefined, key)).body.rounds[0]?.race;
    await expect.poll(raceOfRound).toBeTruthy();

    const { outcome } = await runner.race('javascript', starter('javascript'), {
      race: await raceOfRound(),
      token: key,
    });
    expect(outcome.status).toBe('finished');
    const sent = await page.evaluate('sent.join()');
    expect(sent).toContain('around');
    expect(sent).not.toContain(key);
  });
});
