import { readFileSync } from 'node:fs';
import type { Locator, Page } from 'playwright-core';

export function button(within: Page | Locator, name: string) {
  return within.getByRole('button', { name, exact: true });
}

/** The text of the file that a button downloads. */
export async function downloadOf(page: Page, name: string) {
  const [file] = await Promise.all([page.waitForEvent('download'), button(page, name).click()]);
  return readFileSync(await file.path(), 'utf8');
}
