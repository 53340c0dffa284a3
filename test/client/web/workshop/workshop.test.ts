import type { Page } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import { writeMaze } from '../../../../shared/maze/formats/index.ts';
import { generateMaze } from '../../../../shared/maze/generators/index.ts';
import { orThrow } from '../../../../shared/protocol/refusal.ts';
import {
  CHROMIUM,
  expectAccessible,
  expectText,
  groundOf,
  inClassroom,
  PHONE,
  pointOfSquare,
  useBrowser,
} from '../../../support/browser.ts';
import { SAMPLE } from '../../../support/mazes.ts';
import { button, downloadOf } from '../../../support/page-actions.ts';
import { scratchFile } from '../../../support/scratch.ts';
import { serveHere } from '../../../support/server.ts';

const SIZE = { width: 5, height: 4 };

const expectVerdict = (page: Page) => expectText(page.locator('.solvability'));
const choosePanel = (page: Page, name: string) => page.getByRole('radio', { name }).check();

async function setUp(page: Page, kind: string, { width, height } = SIZE) {
  await page.getByLabel('Walls').selectOption(kind);
  await page.getByLabel('Width').fill(String(width));
  await page.getByLabel('Height').fill(String(height));
}

async function startEmpty(page: Page, kind: string) {
  await setUp(page, kind);
  await button(page, 'Start empty').click();
  await expectVerdict(page).toContain('7 steps');
  await groundOf(page);
}

async function openFile(page: Page, text: string) {
  await choosePanel(page, 'Open');
  await page.locator('input[type=file]').setInputFiles(scratchFile(text));
}

describe.skipIf(!CHROMIUM)('the workshop', () => {
  const visit = useBrowser();
  const enter = async (options = {}) => visit(`${inClassroom((await serveHere()).url)}/workshop`, options);

  test('a stroke that cuts the maze in two shows at once, is one step to undo, and outlasts a reload', async () => {
    const page = await enter();
    await startEmpty(page, 'blocks');
    const [top, bottom] = [await pointOfSquare(page, SIZE, 2, 0), await pointOfSquare(page, SIZE, 2, 3)];
    await page.mouse.move(top.x, top.y);
    await page.mouse.down();
    await page.mouse.move(bottom.x, bottom.y, { steps: 2 });
    await expectVerdict(page).toContain('No way through');
    await page.mouse.up();
    expect(await button(page, 'Race on it').isDisabled()).toBe(true);
    await expectAccessible(page);

    await page.keyboard.press('Control+z');
    await expectVerdict(page).toContain('7 steps');
    await button(page, 'Redo').click();
    await expectVerdict(page).toContain('No way through');
    await page.reload();
    await expectVerdict(page).toMatch(/No way through.*5×4/s);
  });

  test('a finger builds thin walls and places the ends', async () => {
    const page = await enter(PHONE);
    await startEmpty(page, 'thin');
    async function touch(tool: string, x: number, y: number) {
      await button(page, tool).tap();
      const point = await pointOfSquare(page, SIZE, x, y);
      await page.touchscreen.tap(point.x, point.y);
    }
    await touch('Entrance', 1, 1);
    await touch('Exit', 2, 1);
    await expectVerdict(page).toContain('1 step.');
    await touch('Wall', 1.45, 1);
    await expectVerdict(page).toContain('3 steps');
    await expectAccessible(page);
  });

  test('a maze can be drawn by keyboard alone, and each square is spoken', async () => {
    const page = await enter();
    await startEmpty(page, 'blocks');
    await page.getByRole('application').focus();
    const type = async (keys: string) => {
      for (const key of keys.split(' ')) await page.keyboard.press(key, { delay: 10 });
    };
    await type('ArrowRight Space Shift+ArrowDown Shift+ArrowDown 4 ArrowRight ArrowUp ArrowUp Enter');
    await expectText(page.locator('.under-cursor')).toBe('2,0: exit. Open to the south, east.');
    await choosePanel(page, 'Export');
    await page.getByLabel('Format').selectOption('raw');
    expect(await downloadOf(page, 'Download maze.raw.txt')).toBe('EWX  \n W   \n W   \n     \n');
  });

  test('a seed gives the maze that the command line gives, and a format that cannot hold it says why', async () => {
    const page = await enter();
    await setUp(page, 'thin');
    await page.getByLabel('Seed').fill('7');
    await button(page, 'Generate').click();
    await expectVerdict(page).toMatch(/Solvable.*5×4/s);
    await choosePanel(page, 'Export');
    const maze = orThrow(generateMaze({ algorithm: 'braid', kind: 'thin', seed: '7', ...SIZE }));
    expect(await downloadOf(page, 'Download maze.json')).toBe(orThrow(writeMaze(maze, 'json')));
    await page.getByLabel('Format').selectOption('raw');
    await expectText(page.getByRole('alert')).toContain('this maze has thin walls');
    await expectAccessible(page);
  });

  test('an unsolvable file opens, and a bad one gets its cause and leaves the drawing alone', async () => {
    const page = await enter();
    await openFile(page, 'EW \nWW \n WX\n');
    await expectVerdict(page).toMatch(/No way through.*3×3/s);
    await openFile(page, 'EW \n E \n WX\n');
    await expectText(page.getByRole('alert')).toMatch(/maze\.txt: line 2: .*entrance/);
    await expectVerdict(page).toMatch(/No way through.*3×3/s);
    await expectAccessible(page);
    await button(page, 'Open this maze').click();
    await expectVerdict(page).toContain('Solvable');
  });

  test('a solver and a house bot can be watched, step by step', async () => {
    const page = await enter({ reducedMotion: 'reduce' });
    await openFile(page, SAMPLE);
    await expectVerdict(page).toContain('4 steps');
    await choosePanel(page, 'Try');
    await button(page, 'bfs').click();
    await expectText(page.locator('.move-count')).toBe('Square 7 of 7');
    const solved = await groundOf(page);
    await button(page, 'To the start').click();
    expect(await groundOf(page)).not.toBe(solved);
    await button(page, 'dfs').click();
    await expectText(page.locator('.move-count')).toBe('Move 8 of 8');
    await expectText(page.locator('.triers')).toMatch(/bfs\s+7 tried · path 4.*dfs\s+8 moves · 68.8 marks/s);
    await expectAccessible(page);
    await page.keyboard.press('Escape');
    await button(page, 'Erase').waitFor();
  });

  test('the largest maze is made and checked, and a larger one is refused', async () => {
    const page = await enter();
    await setUp(page, 'blocks', { width: 2050, height: 5 });
    await button(page, 'Start empty').click();
    await expectText(page.getByRole('alert')).toContain('past the limit of 2049');
    await setUp(page, 'blocks', { width: 2049, height: 2049 });
    await button(page, 'Generate').click();
    await expectVerdict(page).toMatch(/Solvable.*2049×2049/s);
  });

  test('a race is run on the drawing, and a server that has gone costs no drawing', async () => {
    const server = await serveHere();
    const page = await visit(`${inClassroom(server.url)}/workshop`);
    await openFile(page, SAMPLE);
    await expectVerdict(page).toContain('4 steps');
    await button(page, 'Race on it').click();
    await page.waitForURL(/\/races\/\w+\/play/);
    expect((await server.api.lobby()).races).toMatchObject([{ name: 'Workshop maze', width: 3, height: 3 }]);

    await page.goBack();
    await button(page, 'Invite others').click();
    await button(page, 'Open the race').waitFor();
    await server.close();
    await button(page, 'Open the race').click();
    await expectText(page.getByRole('alert')).toContain('No mazerace server answers');
    await expectVerdict(page).toContain('4 steps');
  });
});
