import { describe, expect, test } from 'vitest';
import {
  CHROMIUM,
  expectAccessible,
  expectText,
  groundOf,
  inClassroom,
  PHONE,
  useBrowser,
} from '../../../support/browser.ts';
import { cli, PROJECT } from '../../../support/cli.ts';
import { SAMPLE } from '../../../support/mazes.ts';
import { button, downloadOf } from '../../../support/page-actions.ts';
import { PATIENCE_MS } from '../../../support/patience.ts';
import { serveHere } from '../../../support/server.ts';
import { LONG_SILENCE } from '../silence-limit.ts';
import { bot, choose, chooseMazeFile, expectCode, expectEnding, write } from './editor-actions.ts';

const TALKER = bot(`  for (const dir of ['south', 'east', 'east', 'south']) {
    console.log('going <b>' + dir);
    await ask({ type: 'move', dir });
    await ask({ type: 'note', text: 'went ' + dir });
  }
  await ask({ type: 'exit' });`);

describe.skipIf(!CHROMIUM)('running a bot in the editor', () => {
  const visit = useBrowser();
  const enter = async (options = {}) => visit(`${inClassroom((await serveHere(LONG_SILENCE)).url)}/code`, options);

  test('each move shows its fog, notes and output, and the maze stays through an edit and a reload', async () => {
    const page = await enter();
    await chooseMazeFile(page, SAMPLE);
    await write(page, TALKER);
    await page.keyboard.press('Control+Enter');
    await expectEnding(page).toMatch(/SUCCESS: 4 moves, path length 4\s+100.0 marks/);
    const fogAtEnd = await groundOf(page);
    await button(page, 'To the start').click();
    await page.keyboard.press('ArrowRight');
    await expectText(page.locator('.output-log li')).toMatch(
      /^0\s+going <b>south\s+1\s+going <b>east\s+1\s+went south$/,
    );
    await expectText(page.locator('.output-log h3')).toContain('0,1');
    expect(await groundOf(page)).not.toBe(fogAtEnd);
    expect(await downloadOf(page, 'Download the output')).toContain('3\tgoing <b>south\n3\twent east\n4\twent south\n');
    await expectAccessible(page);

    // The space bar and the arrows belong to the code while it has the focus.
    await page.locator('.cm-line').first().click();
    await page.keyboard.press('Control+Home');
    await page.keyboard.press('ArrowLeft');
    await page.keyboard.type('// 1 2\n');
    await expectCode(page).toMatch(/^\/\/ 1 2\n/);
    await expectText(page.locator('.move-count')).toBe('Move 1 of 4');
    await page.reload();
    await button(page, 'Run').click();
    await expectEnding(page).toContain('SUCCESS: 4 moves');
  });

  test('an error marks its line, and its button leads there even after an edit', async () => {
    const page = await enter(PHONE);
    await write(page, bot('  console.log("before");\n  start.nothing.here;'));
    await button(page, 'Run').click();
    await expectEnding(page).toMatch(/TypeError.*Line 6/s);
    await expectText(page.locator('.cm-lintRange-error')).toMatch(/^start\.nothing\.here;$/);
    await expectText(page.locator('.output-log')).toContain('before');
    await expectAccessible(page);
    await page.locator('.cm-content').press('Control+Home');
    await page.keyboard.type('\n\n');
    await button(page, 'Line 6').click();
    await page.keyboard.type('// ');
    await expectCode(page).toContain('  // start.nothing.here;');

    await write(page, 'const ready = true;\nconst broken = ;');
    await button(page, 'Measure').click();
    await expectEnding(page).toMatch(/SyntaxError.*Line 2/s);
    await expectText(page.locator('.task-status')).toBe('');
    await expectText(page.locator('caption')).toContain('1 of 48 mazes');
  });

  test('a bot that never ends is stopped with what it did, and a flood of output is shown in part', async () => {
    const page = await enter();
    await write(page, bot('  for (;;);'));
    await button(page, 'Run').click();
    await expectText(page.locator('.task-status')).toBe('Running…');
    await button(page, 'Stop').click();
    await expectEnding(page).toBe('Stopped after 0 moves.');
    await write(
      page,
      bot("  for (let line = 1; line <= 5000; line++) console.log('line ' + line);\n  await ask({ type: 'resign' });"),
    );
    await button(page, 'Run').click();
    await expectText(page.locator('.output-log')).toMatch(/4,900 earlier lines.*line 5000/s);
    expect(await page.locator('.output-log li').count()).toBe(101);
  });

  test("a language's download shows its progress, and can be stopped", async () => {
    const page = await enter();
    await page.route(/\.wasm/, () => {});
    await choose(page, 'Python');
    await button(page, 'Run').click();
    await expect
      .poll(() => page.getByRole('progressbar', { name: 'Loading Python…' }).getAttribute('value'))
      .toMatch(/^[1-9]/);
    await button(page, 'Stop').click();
    await choose(page, 'JavaScript');
    await button(page, 'Run').click();
    await expectEnding(page).toContain('SUCCESS');
  });

  test('Tab passes through the editor until somebody types, and then Escape lets it out, with no hurry', async () => {
    const page = await enter();
    const focused = () => page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);
    await button(page, 'Starter').focus();
    await page.keyboard.press('Tab');
    expect(await focused()).toBe('Your bot in JavaScript');
    await page.keyboard.press('Tab');
    expect(await focused()).toBe('Run');
    await page.keyboard.press('Shift+Tab');
    await page.keyboard.press('Home');
    await page.keyboard.press('Tab');
    await expectCode(page).toMatch(/^ {2}\/\/ A mazerace bot/);
    await page.keyboard.press('Escape');
    await page.clock.setFixedTime(Date.now() + 60_000);
    await page.keyboard.press('Tab');
    expect(await focused()).toBe('Run');
  });

  test('Measure gives the marks of `mazerace eval`, and its worst maze can be played again', {
    timeout: 8 * PATIENCE_MS,
  }, async () => {
    const page = await enter();
    await page.getByLabel('Rules').selectOption('route');
    await choose(page, '48 mazes');
    await page.getByLabel('Against').selectOption('tremaux');
    await button(page, 'Measure').click();
    const command = `node "${PROJECT}client/starters/bot.js"`;
    const { stdout } = await cli(['eval', '--json', '--rules', 'route', '--against', 'tremaux', '--command', command]);
    const { marks, margin, against, runs } = JSON.parse(stdout);
    await page.getByText('Maze for maze').waitFor({ timeout: 7 * PATIENCE_MS });
    await expectText(page.locator('.totals strong')).toBe(
      `${marks.toFixed(1)} ± ${margin.toFixed(1)}\n${against.marks.toFixed(1)} ± ${against.margin.toFixed(1)}`,
    );
    await expectAccessible(page);
    const [worst] = runs.toSorted((a, b) => a.marks - b.marks);
    await button(page, `Play ${worst.maze}`).click();
    await expectEnding(page).toContain(`cost ${worst.cost}, ${worst.moves} moves`);
  });
});
