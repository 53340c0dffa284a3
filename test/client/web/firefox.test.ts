import { describe, expect, test } from 'vitest';
import { Camera } from '../../../client/web/board/camera.ts';
import { inClassroom } from '../../support/browser.ts';
import { SAMPLE } from '../../support/mazes.ts';
import { scratchFile } from '../../support/scratch.ts';
import { serveHere } from '../../support/server.ts';
import { ADMIN_KEY } from '../../support/server-process.ts';
import { click, expectText, FIREFOX, groundOf, play, type, useFirefox } from './firefox-driver.ts';
import { LONG_SILENCE } from './silence-limit.ts';
import { finishedRace, NAME, startRace } from './watched-race.ts';

describe.skipIf(!FIREFOX)('in Firefox', () => {
  const visit = useFirefox();

  test('a person opens a race in the lobby, plays it across a reload, and is listed as its winner', async () => {
    const origin = inClassroom((await serveHere()).url);
    const page = await visit(origin);
    await click(page, 'New race');
    await click(page, 'Your file');
    await (await page.waitForSelector('input[type=file]')).uploadFile(scratchFile(SAMPLE));
    await page.waitForSelector('dialog [type=submit]:enabled');
    await type(page, 'Seats', '1');
    for (const bot of ['flood-fill', 'goal-dfs', 'tremaux']) await click(page, bot);
    await click(page, 'Open the race');
    await click(page, 'Take a seat');
    await type(page, 'Your name', 'Zoë\n');
    await play(page, 'SE');
    await expectText(page, '[aria-label="Where you are"]').toContain('At 1,1');
    await page.reload();
    await play(page, 'ES!');
    await expectText(page, '.result .figures').toMatch(/Marks\s+100.0\s+Moves\s+4/i);
    await page.goto(origin);
    await expectText(page, '.winner').toMatch(/Zoë\s+won in 4 moves/);
  });

  test("a spectator sees a race go on, and a racer's fog", async () => {
    const { address, zoe, max } = await startRace();
    const page = await visit(address);
    await max.walk('SS');
    await expectText(page, '.move-count').toBe('Move 2 · live');
    const whole = await groundOf(page);
    await click(page, 'Follow Max');
    await expect.poll(async () => (await groundOf(page)) === whole).toBe(false);
    await zoe.walk('SEES');
    await zoe.exit();
    await expectText(page, 'tbody tr:first-child').toContain(NAME);
  });

  test('a replay opens from a file, and its standings follow the keys', async () => {
    const { server, id } = await finishedRace();
    const page = await visit(`${inClassroom(server.url)}/replay`);
    const file = scratchFile(JSON.stringify(await server.api.replay(id)), 'replay.json');
    await (await page.waitForSelector('input[type=file]')).uploadFile(file);
    await expectText(page, '.move-count').toContain('of 8');
    await page.keyboard.press('End');
    await expectText(page, 'tbody tr').toMatch(/100\.0.*Max\s+8\s+4\s+68\.8/s);
    await page.keyboard.press('ArrowLeft');
    await expectText(page, 'tbody tr').toMatch(/Max\s+racing\s+7/);
  });

  test('a stroke in the workshop cuts a maze in two, can be undone, and outlasts a reload', async () => {
    const page = await visit(`${inClassroom((await serveHere()).url)}/workshop`);
    await (await page.waitForSelector('select:has([value=blocks])')).select('blocks');
    await type(page, 'Width', '5');
    await type(page, 'Height', '4');
    await click(page, 'Start empty');
    await expectText(page, '.solvability').toContain('7 steps');
    await groundOf(page);
    const box = await (await page.$('.board-canvas')).boundingBox();
    const camera = new Camera({ width: 5, height: 4 }, box);
    const [top, bottom] = [0, 3].map((y) => camera.centreOf({ x: 2, y }));
    await page.mouse.move(box.x + top.x, box.y + top.y);
    await page.mouse.down();
    await page.mouse.move(box.x + bottom.x, box.y + bottom.y, { steps: 2 });
    await page.mouse.up();
    await expectText(page, '.solvability').toContain('No way through');
    await click(page, 'Undo');
    await expectText(page, '.solvability').toContain('7 steps');
    await click(page, 'Redo');
    await page.reload();
    await expectText(page, '.solvability').toMatch(/No way through.*5×4/s);
  });

  test("a newcomer's bot shows an error at its line, outlasts a reload, and races once it is the starter again", async () => {
    const page = await visit(inClassroom((await serveHere(LONG_SILENCE)).url));
    await click(page, 'Write a bot');
    await (await page.waitForSelector('.cm-content')).focus();
    await page.keyboard.type('lost;\n');
    await click(page, 'Run');
    await expectText(page, '.ending').toMatch(/lost is not defined.*Line 1/s);
    await page.reload();
    await expectText(page, '.cm-content').toMatch(/^lost;/);
    await click(page, 'Starter');
    await click(page, 'Race');
    // The whole side, so that a failure shows the page's own notice or progress.
    await expectText(page, '.bot-side').toMatch(/SUCCESS: \d+ moves/);
    await expectText(page, '.ending').toMatch(/SUCCESS: \d+ moves/);
    await expectText(page, '.race-standings').toContain('JavaScript bot');
  });

  test('an organiser starts a tournament, an entrant plays its rounds, and the big screen ends on the podium', async () => {
    const { url, api } = await serveHere();
    const mazes = [{ text: SAMPLE }, { text: SAMPLE, hidden: true }];
    const plan = { name: 'Cup', entrants: [{ name: 'Ada' }], mazes, breakSeconds: 0 };
    const { id, hostKey, entrants } = await api.openTournament(plan, ADMIN_KEY);
    const address = `${inClassroom(url)}/tournaments/${id}`;
    const screen = await visit(`${address}?projector`);
    const organiser = await visit(`${address}/organise#hostKey=${hostKey}`);
    const entrant = await visit(`${address}/play#key=${entrants[0].key}`);
    await click(entrant, 'Play in this browser');
    await expectText(organiser, 'main').toContain('1 of 1 here');
    await click(organiser, 'Start');
    await play(entrant, 'SEES!');
    await expectText(entrant, '.competition-heading').toContain('Round 2 of 2');
    await play(entrant, 'SEES!');
    await expectText(entrant, 'main').toContain('You came 1st of 1');
    await expectText(screen, '.podium').toContain('Ada');
    await expectText(organiser, '.competition-heading').toContain('Finished');
  });
});
