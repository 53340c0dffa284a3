import { expect, test } from 'vitest';
import { HOUR } from '../support/assignments.ts';
import { expectText, useBrowser } from '../support/browser.ts';
import { button, downloadOf } from '../support/page-actions.ts';
import { PATIENCE_MS } from '../support/patience.ts';
import { ADMIN_KEY, serveProcess } from '../support/server-process.ts';

const visit = useBrowser();

test('a student with only a link hands in the starter, and the page comes back after a kill with its marks', {
  timeout: 4 * PATIENCE_MS,
}, async () => {
  const server = await serveProcess({ args: ['--runners', '1'] });
  const body = {
    name: 'Mazes',
    due: Date.now() + HOUR,
    students: [{ id: 's1', name: 'Ada' }],
    mazes: [{ text: 'E  X\n' }],
  };
  const { id, students } = await server.api.request('POST /api/assignments', { body, key: ADMIN_KEY });
  const page = await visit(`${server.url}/assignments/${id}#key=${students[0]?.key}`);

  async function handIn(source: string, number: number) {
    await page
      .locator('.file-drop input')
      .setInputFiles({ name: 'bot.py', mimeType: 'text/plain', buffer: Buffer.from(source) });
    await button(page, 'Hand in').click();
    await page.getByText(`Submission ${number} is handed in.`).waitFor();
  }

  await handIn('raise ValueError("<b>lost</b>")', 1);
  await expectText(page.locator('.log')).toContain('ValueError: <b>lost</b>');

  await handIn(await downloadOf(page, 'Python'), 2);
  await server.crash();
  await page.getByText('Reconnecting').waitFor();
  await server.again();
  await page.getByText('Submission 2 earned 100.0 marks.').waitFor({ timeout: 2 * PATIENCE_MS });
  expect(await page.getByText('Reconnecting').count()).toBe(0);
});
