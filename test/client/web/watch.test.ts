import { readFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { describe, expect, onTestFinished, test } from 'vitest';
import { joinRace } from '../../../client/sdk/join.ts';
import type { NewRace } from '../../../shared/protocol/routes.ts';
import {
  CHROMIUM,
  expectAccessible,
  expectText,
  groundOf,
  inClassroom,
  PHONE,
  pointOfSquare,
  useBrowser,
} from '../../support/browser.ts';
import { SAMPLE } from '../../support/mazes.ts';
import { scratchFile } from '../../support/scratch.ts';
import { serveProcess } from '../../support/server-process.ts';

const NAME = '<b>Zoë</b>';
const NOTE = '<script>alert(1)</script>';

const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const expectCount = (page: Page) => expectText(page.locator('.move-count'));

/** A running race of two bots that the test steers. */
async function startRace(plan: Partial<NewRace> = {}) {
  const server = await serveProcess();
  const { id, hostKey } = await server.api.openRace({ maze: { text: SAMPLE }, players: 2, ...plan });
  const join = (name: string) => joinRace(server.url, { race: id, name });
  const [zoe, max] = await Promise.all([join(NAME), join('Max')]);
  onTestFinished(() => {
    zoe.close();
    max.close();
  });
  return { server, id, hostKey, zoe, max, address: `${inClassroom(server.url)}/races/${id}` };
}

/** Zoë finishes in 4 moves, and writes a note after her second. Max takes 8. */
async function finishedRace() {
  const race = await startRace();
  await race.zoe.walk('SE');
  await race.zoe.note({ text: NOTE, squares: [{ x: 2, y: 0, color: 'red', text: '?' }] });
  await race.zoe.walk('ES');
  await race.max.walk('SSNEENSS');
  await Promise.all([race.zoe.exit(), race.max.exit()]);
  await expect.poll(async () => (await race.server.api.race(race.id)).status).toBe('finished');
  return race;
}

describe.skipIf(!CHROMIUM)('watching', () => {
  const visit = useBrowser();

  test('the standings follow a live race, and give the reason that a run ended', async () => {
    const { address, zoe, max } = await startRace();
    const page = await visit(address, PHONE);
    await max.walk('SS');
    await expectCount(page).toBe('Move 2 · live');
    await max.resign('I am <lost>');
    await expectText(page.getByRole('row', { name: 'Max' })).toMatch(/resigned: I am <lost>\s+2/);
    await expectAccessible(page);
    await zoe.walk('SEES');
    await zoe.exit();
    await expectText(page.locator('tbody tr').first()).toMatch(/^1\s+\w\s+<b>Zoë<\/b>\s+4\s+4\s+100\.0/);
  });

  test('a live race can be wound back, and joined again', async () => {
    const { address, max } = await startRace();
    await max.walk('SSN');
    const page = await visit(address);
    await button(page, 'One move back').click();
    await max.walk('EE');
    await expectCount(page).toBe('Move 2 of 5');
    await button(page, 'Go live').click();
    await max.walk('N');
    await expectCount(page).toBe('Move 6 · live');
  });

  test("following a racer shows that racer's fog, until the spectator lets go", async () => {
    const { address, max } = await startRace();
    await max.walk('SS');
    const page = await visit(address);
    const whole = await groundOf(page);
    await page.getByTitle(`Follow ${NAME}`).click();
    const zoesFog = await groundOf(page);
    const maxsSquare = await pointOfSquare(page, { width: 3, height: 3 }, 0, 2);
    await page.mouse.click(maxsSquare.x, maxsSquare.y);
    await page.getByText('Following Max').waitFor();
    expect(new Set([whole, zoesFog, await groundOf(page)]).size).toBe(3);
    await expectAccessible(page);
    await page.keyboard.press('Escape');
    await expect.poll(async () => (await groundOf(page)) === whole).toBe(true);
  });

  test('the board zooms and pans, by pointer and by keyboard', async () => {
    const { address } = await startRace({ maze: { generate: { algorithm: 'braid', width: 101, height: 101 } } });
    const page = await visit(address);
    const whole = await groundOf(page);
    const views = new Set([whole]);
    const expectNewView = () => expect.poll(async () => views.size < views.add(await groundOf(page)).size).toBe(true);
    await page.mouse.move(400, 300);
    await page.mouse.wheel(0, -600);
    await expectNewView();
    await page.mouse.down();
    await page.mouse.move(300, 250, { steps: 3 });
    await page.mouse.up();
    await expectNewView();
    await button(page, 'Zoom in').press('Enter');
    await expectNewView();
    await page.keyboard.press('Shift+ArrowRight');
    await expectNewView();
    await button(page, 'Show the whole maze').click();
    expect((await groundOf(page)) === whole).toBe(true);
  });

  test('a sealed race shows its standings, then plays its replay; its host sees it live', async () => {
    const { address, hostKey, zoe, max } = await startRace({ sealed: true });
    const page = await visit(address);
    await zoe.walk('SEES');
    await expectText(page.getByRole('row', { name: NAME })).toMatch(/racing\s+4/);
    expect(await page.locator('canvas').count()).toBe(0);
    await expectAccessible(page);

    const host = await visit(`${address}#hostKey=${hostKey}`);
    await expectCount(host).toBe('Move 4 · live');
    expect(host.url()).toBe(address);
    const mistaken = await visit(`${address}#hostKey=${hostKey.slice(1)}`);
    await mistaken.getByText('watching as a guest').waitFor();
    expect(await mistaken.locator('canvas').count()).toBe(0);

    await Promise.all([zoe.exit(), max.resign()]);
    await expectCount(page).toMatch(/^Move [0-3] of 4/);
    await expectCount(page).toBe('Move 4 of 4');
  });

  test('a projector needs no hand: it has no controls, follows a racer by itself, and plays the replay again', async () => {
    const { address, zoe, max } = await startRace();
    const page = await visit(`${address}?projector`, {}, (opened) => opened.clock.install());
    const later = (read: () => Promise<unknown>) => expect.poll(() => page.clock.runFor(1000).then(read));
    await page.getByRole('table').waitFor();
    expect(await page.getByRole('slider').or(page.getByRole('navigation')).count()).toBe(0);
    await later(() => page.getByText('Following').count()).toBe(1);
    await expectAccessible(page);
    await zoe.walk('SEES');
    await Promise.all([zoe.exit(), max.resign()]);
    for (const count of [/4 of 4/, /[0-3] of 4/, /4 of 4/]) {
      await later(() => page.locator('.move-count').innerText()).toMatch(count);
    }
  });

  test('a spectator is told that the server has gone, and goes on when it is back', async () => {
    const { server, address, max } = await startRace();
    const page = await visit(address);
    await expectCount(page).toBe('Move 0 · live');
    await server.crash();
    await page.getByText('The server is not answering').waitFor();
    await server.again();
    await max.walk('SE');
    await expectCount(page).toBe('Move 2 · live');
  });

  test('a replay steps, scrubs and plays, with the notes of each move as text', async () => {
    const page = await visit(`${(await finishedRace()).address}?move=1`);
    const notes = () => expectText(page.getByRole('list', { name: 'Notes' }));
    await expectCount(page).toBe('Move 1 of 8');
    await notes().toBe('');
    const undrawn = await groundOf(page);
    await page.keyboard.press('ArrowRight');
    await notes().toContain(NOTE);
    const drawn = await groundOf(page);
    await button(page, 'Heat map').click();
    const heated = await groundOf(page);
    await button(page, 'Shortest way').click();
    expect(new Set([undrawn, drawn, heated, await groundOf(page)]).size).toBe(4);
    await expectAccessible(page);

    await page.getByRole('slider').fill('0');
    await notes().toBe('');
    await page.getByLabel('Speed').selectOption('1000');
    await button(page, 'Play').click();
    await expectCount(page).toBe('Move 8 of 8');
  });

  test('a link leads back to its moment', async () => {
    const page = await visit((await finishedRace()).address);
    await page.getByRole('slider').fill('5');
    await page.getByTitle('Follow Max').click();
    await button(page, 'Link to this moment').click();
    const other = await visit(await page.getByRole('dialog').locator('code').innerText());
    await other.getByText('Following Max').waitFor();
    await expectCount(other).toBe('Move 5 of 8');
  });

  test('with reduced motion, a replay waits to be played', async () => {
    const { address } = await finishedRace();
    const page = await visit(address, { reducedMotion: 'reduce' }, (opened) => opened.clock.install());
    await page.getByRole('slider').waitFor();
    await page.clock.runFor(2000);
    expect(await page.locator('.move-count').innerText()).toBe('Move 8 of 8');
  });

  test('a downloaded replay opens from disk; a broken one is refused, and a forged one is marked', async () => {
    const { address } = await finishedRace();
    const page = await visit(address);
    const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Download the replay').click()]);
    const text = readFileSync(await download.path(), 'utf8');
    const open = (content: string) => page.setInputFiles('input[type=file]', scratchFile(content, 'race.json'));

    await page.goto(new URL('/replay', address).href);
    await open(text.slice(0, 100));
    await expectText(page.getByRole('alert')).toBe(
      'race.json: This is not a replay: it is not JSON, or it is cut short.',
    );
    await expectAccessible(page);
    await open(text);
    await page.getByText('Checked against the rules').waitFor();
    await expectText(page.locator('tbody tr').first()).toContain(NAME);
    await expectAccessible(page);

    await button(page, 'Open another').click();
    await open(text.replace('"steps":"SEES"', '"steps":"NNNNWWWW"'));
    await expectText(page.getByRole('alert')).toContain('does not follow the rules');
    await page.getByTitle(`Follow ${NAME}`).click();
    await expectCount(page).toBe('Move 8 of 8');
  });
});
