import { readFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { expectText } from '../../../support/browser.ts';
import { PROJECT } from '../../../support/cli.ts';
import { button } from '../../../support/page-actions.ts';

export const starter = (file: string) => readFileSync(`${PROJECT}client/starters/${file}`, 'utf8');

/** A JavaScript bot whose `body` has `start` and `await ask(request)`. The body begins on line 5. */
export const bot = (body: string) => `async function main() {
  const lines = (await import('node:readline')).createInterface({ input: process.stdin })[Symbol.asyncIterator]();
  const ask = async (request) => (request && console.log(JSON.stringify(request)), JSON.parse((await lines.next()).value));
  const start = await ask();
${body}
}
main();
`;

/** A replay that plays by itself takes the processor from the test. */
export const NO_AUTOPLAY = { reducedMotion: 'reduce' } as const;

export async function write(page: Page, code: string) {
  await page.locator('.cm-content').click();
  await page.keyboard.press('Control+A');
  await page.keyboard.insertText(code);
  await expectText(page.locator('.source-foot [aria-busy=false]')).toContain('Saved');
}

export const expectCode = (page: Page) => expectText(page.locator('.cm-content'));
export const expectEnding = (page: Page) => expectText(page.locator('.ending'));

export function choose(page: Page, name: string) {
  return page.getByRole('radio', { name, exact: true }).check();
}

export function openFile(page: Page, name: string, content: string | Buffer) {
  return page.getByLabel('Open', { exact: true }).setInputFiles({ name, mimeType: '', buffer: Buffer.from(content) });
}

export async function chooseMazeFile(page: Page, text: string) {
  await button(page, 'Choose a maze').click();
  await choose(page, 'Your file');
  await page.locator('dialog [type=file]').setInputFiles({ name: 'my.txt', mimeType: '', buffer: Buffer.from(text) });
  await button(page, 'Use this maze').click();
  await page.getByRole('heading', { name: 'my.txt' }).waitFor();
}
