import { describe, expect, test } from 'vitest';
import { deferred } from '../../../../client/sdk/deferred.ts';
import { setAssignment } from '../../../support/assignments.ts';
import { CHROMIUM, expectAccessible, expectText, inClassroom, useBrowser } from '../../../support/browser.ts';
import { SAMPLE } from '../../../support/mazes.ts';
import { button } from '../../../support/page-actions.ts';
import { PATIENCE_MS } from '../../../support/patience.ts';
import { serveHere } from '../../../support/server.ts';
import { LONG_SILENCE } from '../silence-limit.ts';
import { openTournament, secondTab } from '../tournament/open-tournament.ts';
import { bot, choose, expectCode, expectEnding, NO_AUTOPLAY, write } from './editor-actions.ts';

const walker = (steps: string) =>
  bot(`  await ask({ type: 'walk', steps: '${steps}' });\n  await ask({ type: 'exit' });`);

describe.skipIf(!CHROMIUM)("the editor's bot on the server", () => {
  const visit = useBrowser();

  test("two clicks lead from the lobby to a newcomer's bot in a race, and it races under all the rules", {
    timeout: 6 * PATIENCE_MS,
  }, async () => {
    const server = await serveHere();
    const page = await visit(inClassroom(server.url), NO_AUTOPLAY);
    await page.getByRole('link', { name: 'Write a bot' }).click();
    await button(page, 'Race').click();
    await expectEnding(page).toMatch(/SUCCESS: \d+ moves/);
    await expectText(page.locator('.race-standings')).toContain('JavaScript bot');
    await expectAccessible(page);
    for (const [rules, ending] of Object.entries({
      route: /cost .* path length/,
      micromouse: /cost [\d.]+, \d+ moves\s/,
    })) {
      await page.getByLabel('Rules').selectOption(rules);
      await button(page, 'Race').click();
      await expectEnding(page).toMatch(ending);
    }
    const { races } = await server.api.lobby();
    expect(races.map(({ rules }) => rules).sort()).toEqual(['classic', 'micromouse', 'route']);
  });

  test('Stop gives up a practice run, even in an endless loop', async () => {
    const server = await serveHere(LONG_SILENCE);
    const page = await visit(`${inClassroom(server.url)}/code`);
    await write(page, bot('  for (;;);'));
    await button(page, 'Race').click();
    await expectText(page.locator('.race-standings')).toContain('JavaScript bot');
    await button(page, 'Stop').click();
    await expectText(page.locator('.task-status')).toBe('');
    const [{ id }] = (await server.api.lobby()).races;
    const own = async () => (await server.api.race(id)).standings.find(({ name }) => name === 'JavaScript bot');
    await expect.poll(own).toMatchObject({ status: 'resigned' });
  });

  test('Stop frees a seat that waits, and keeps one that races for the mended bot', async () => {
    const server = await serveHere(LONG_SILENCE);
    const { id, hostKey } = await server.race(SAMPLE, { players: 3, sealed: true });
    const names = async () => (await server.api.race(id)).standings.map(({ name }) => name);
    const joinReply = deferred<void>();
    let delivery = Promise.resolve();
    const page = await visit(`${inClassroom(server.url)}/code`, {}, (opened) =>
      opened.routeWebSocket(/socket\.io/, (near) => {
        const far = near.connectToServer();
        far.onMessage((message) => void delivery.then(() => near.send(message)));
        near.onMessage((message) => {
          if (message.includes('"join"')) delivery = joinReply.promise;
          far.send(message);
        });
      }),
    );
    await write(page, bot("  await ask({ type: 'walk', steps: 'SE' });\n  for (;;);"));
    await choose(page, 'On the server');
    await page.getByLabel('Link to a race').fill('http://example.test/ladder');
    await button(page, 'Race').click();
    await expectText(page.getByRole('alert')).toContain('no link to a race');
    await page.getByLabel('Link to a race').fill(` ${server.url}/races/${id}/play?name=Ada `);
    await button(page, 'Race').click();
    await expect.poll(names).toEqual(['JavaScript bot']);
    // The page does not know yet that it has the seat.
    await button(page, 'Stop').click();
    joinReply.resolve();
    await expect.poll(names).toEqual([]);
    await button(page, 'Race').click();
    await expectText(page.locator('.race-waiting')).toContain('JavaScript bot');
    await button(page, 'Stop').click();
    await expect.poll(names).toEqual([]);

    await server.http('POST', '/api/join', { race: id, name: 'JavaScript bot' });
    await button(page, 'Race').click();
    await expect.poll(names).toEqual(['JavaScript bot', 'JavaScript bot 2']);
    await server.api.startRace(id, hostKey);
    await expect
      .poll(async () => (await server.api.race(id, hostKey)).standings.map(({ moves }) => moves))
      .toContain(2);
    await expectText(page.locator('.race-waiting')).toContain('sealed');
    await choose(page, 'One maze');
    await write(page, walker('ES'));
    await expectText(page.locator('.notice')).toContain('the code as it was');
    await page.reload();
    await button(page, 'Race').click();
    await expectEnding(page).toContain('SUCCESS: 4 moves');
    await server.api.endRace(id, hostKey);
    await expectText(page.locator('.move-count')).toContain('of 4');
  });

  test("an entrant's link enters the bot, which plays every round, even across a restart", async () => {
    const { server, id, hostKey, keyOf, start, address } = await openTournament(['Ada'], { private: true });
    const page = await visit(`${inClassroom(server.url)}/code?tournament=${id}`);
    await button(page, 'Race').click();
    await expectText(page.getByRole('alert')).toContain('needs the key');
    await page.getByLabel('Link to a race').fill(`${address}/play#key=${keyOf('Ada')}`);
    await button(page, 'Race').click();
    await expectText(page.locator('.notice')).toContain('Entered as Ada');
    expect(await page.getByLabel('Link to a race').inputValue()).toBe(`${address}/play`);
    let hasEnteredAgain = false;
    page.on('websocket', (socket) =>
      socket.on('framereceived', ({ payload }) => {
        hasEnteredAgain ||= payload.includes('"name":"Ada"');
      }),
    );
    await server.crash();
    await server.again();
    await expect.poll(() => hasEnteredAgain).toBe(true);
    await start();
    await expectText(page.locator('.notice')).toContain('The tournament is over');
    await expectText(page.locator('.move-count')).toContain('of ');
    const { standings } = await server.api.tournament(id, hostKey);
    expect(standings[0].rounds.map((marks) => marks > 0)).toEqual([true, true]);
  });

  test("a student gets the teacher's starter, rules and mazes, and hands in under the name that is run", async () => {
    const server = await serveHere();
    const starter = { 'agent.js': `// From the teacher\n${walker('SSNEES')}`, 'README.txt': 'Hello' };
    const { id, roster } = await setAssignment(server, { starter, command: 'node agent.js', rules: 'route' });
    const [ada] = roster;
    const page = await visit(`${inClassroom(server.url)}/assignments/${id}#key=${ada.key}`);
    await page.getByRole('link', { name: 'Write it in the browser' }).click();
    await expectCode(page).toContain('From the teacher');
    await expectText(page.locator('.panel-bar')).toContain('3×3');
    expect(page.url()).not.toContain(ada.key);
    await button(page, 'Run').click();
    await expectEnding(page).toMatch(/SUCCESS: cost 4.3, 6 moves/);
    await write(page, '// Zoë');
    await page.reload();
    await button(page, 'Hand in').click();
    await write(await secondTab(page), '// Elsewhere');
    await expectText(page.getByRole('dialog')).toContain('newer code, which this does not hand in');
    await expectAccessible(page);
    await button(page, 'Hand in agent.js').click();
    await expectText(page.getByRole('dialog')).toMatch(/Submission 1 is handed in.*Waiting/s);
    expect((await ada.ask('GET', '/submissions/1')).body.files).toEqual({ 'agent.js': '// Zoë' });

    const stranger = await visit(page.url());
    await expectText(stranger.locator('.notice')).toContain('first open the link from your teacher');
    expect(await button(stranger, 'Hand in').count()).toBe(0);
  });
});
