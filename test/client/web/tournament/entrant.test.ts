import type { Page } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import { joinRace } from '../../../../client/sdk/join.ts';
import { CHROMIUM, expectAccessible, expectText, PHONE, useBrowser } from '../../../support/browser.ts';
import { button } from '../../../support/page-actions.ts';
import { openEvent, overallRows, ROUNDABOUT, SHORTEST } from './event.ts';

async function press(page: Page, ...keys: string[]) {
  await page.locator('.cockpit').waitFor();
  for (const key of keys) await page.keyboard.press(key);
}

describe.skipIf(!CHROMIUM)("an entrant's page", () => {
  const visit = useBrowser();

  test('a person plays every round from their link, and a reload loses no move', async () => {
    const event = await openEvent(['Ada', 'Max']);
    const max = await event.connect('Max');
    const page = await visit(`${event.address}/play#key=${event.keyOf('Ada')}`, PHONE);
    await expectText(page.locator('.welcome')).toContain('Welcome, Ada');
    await expectAccessible(page);
    await button(page, 'Play in this browser').click();
    await expectText(page.locator('.welcome')).toContain('You are in');

    const { rounds } = await event.start();
    await max(ROUNDABOUT);
    await press(page, 'ArrowDown', 'ArrowRight');
    await expect
      .poll(async () => (await event.server.api.race(rounds[0].race ?? '')).standings)
      .toContainEqual(expect.objectContaining({ name: 'Ada', moves: 2 }));
    await expectAccessible(page);
    await page.reload();
    await press(page, 'ArrowRight', 'ArrowDown', 'Enter');

    await max(ROUNDABOUT);
    await expectText(page.locator('.tournament-heading')).toContain('Round 2 of 2');
    await press(page, 'ArrowDown', 'ArrowRight', 'ArrowRight', 'ArrowDown', 'Enter');
    await expectText(page.locator('main')).toContain('You came 1st of 2, with 100.0 marks.');
    await expectText(overallRows(page).first()).toContain('Ada (you)');
    await expectAccessible(page);
  });

  test("merely opening the link leaves the seat to the entrant's bot", async () => {
    const event = await openEvent(['Ada']);
    const { rounds } = await event.start();
    const seat = await joinRace(event.server.url, { race: rounds[0].race ?? '', token: event.keyOf('Ada') });
    const page = await visit(`${event.address}/play#key=${event.keyOf('Ada')}`);
    await expectText(page.locator('.copyable')).toContain(`--tournament ${event.id} --key ${event.keyOf('Ada')} --`);
    await seat.walk(SHORTEST);
    expect(await seat.exit()).toMatchObject({ status: 'finished' });
    seat.close();
  });

  test('a wrong key is asked for again, and a removed entrant is told so', async () => {
    const event = await openEvent(['Ada', 'Max']);
    const page = await visit(`${event.address}/play#key=wrong`);
    await expectText(page.getByRole('alert')).toBe('No entrant of this tournament has that key.');
    await page.getByLabel('Your key').fill(` ${event.keyOf('Ada')} `);
    await button(page, 'Use this key').click();
    await button(page, 'Play in this browser').click();
    await expectText(page.locator('.welcome')).toContain('You are in');
    await event.server.api.removeEntrant(event.id, 'Ada', event.hostKey);
    await expectText(page.getByRole('alert')).toContain('The organiser has removed');
    await page.getByRole('link', { name: 'Watch the tournament' }).waitFor();
  });
});
