import { type Browser, launch, type Page } from 'puppeteer-core';
import { afterAll, beforeAll, expect, onTestFinished, vi } from 'vitest';
import { CLASSROOM_HOST } from '../../support/browser.ts';
import { keysOf } from '../../support/page-actions.ts';
import { PATIENCE_MS } from '../../support/patience.ts';
import { findProgram } from '../../support/programs.ts';

export const FIREFOX = findProgram(['firefox-esr', 'firefox']);

/**
 * One Firefox for a `describe` block, over WebDriver BiDi, since Playwright drives only a Firefox of its own making.
 * Returns `visit`, which opens a page with fresh storage. An uncaught error or a breach of the page's
 * Content-Security-Policy fails the test.
 */
export function useFirefox() {
  let browser: Browser;
  beforeAll(async () => {
    const extraPrefsFirefox = {
      'network.dns.localDomains': CLASSROOM_HOST,
      'network.proxy.type': 0,
      // With no GPU, the lobby's endless race would take a whole processor.
      'ui.prefersReducedMotion': 1,
    };
    browser = await launch({ browser: 'firefox', executablePath: FIREFOX, extraPrefsFirefox, timeout: 0 });
  });
  afterAll(() => browser.close());

  return async function visit(url: string) {
    const context = await browser.createBrowserContext();
    const faults: string[] = [];
    onTestFinished(async () => {
      await context.close();
      expect(faults).toEqual([]);
    });
    const page = await context.newPage();
    page.setDefaultTimeout(PATIENCE_MS);
    page.on('pageerror', (error) => faults.push(String(error)));
    await page.evaluateOnNewDocument(() =>
      addEventListener('securitypolicyviolation', (event) => {
        reportError(new Error(`${event.violatedDirective} blocked ${event.blockedURI}`));
      }),
    );
    await page.setViewport({ width: 1280, height: 800 });
    await page.goto(url);
    return page;
  };
}

/** Waits for the text of the elements that a selector finds. */
export function expectText(page: Page, selector: string) {
  const read = (selector: string) =>
    // biome-ignore lint/performance/useDomNodeTextContent: a test reads what a person sees.
    Array.from(document.querySelectorAll<HTMLElement>(selector), (each) => each.innerText).join('\n');
  return expect.poll(() => page.evaluate(read, selector));
}

/** Waits for a control with this text or title, and clicks it with the mouse. */
export async function click(page: Page, name: string, count = 1) {
  // Puppeteer's own locators wait for frames, which Firefox does not paint in a window that is behind another.
  const middle = await vi.waitUntil(() => page.evaluate(middleOfControl, name).catch(() => undefined), PATIENCE_MS);
  await page.mouse.click(middle.x, middle.y, { count });
}

function middleOfControl(name: string) {
  const control = [...document.querySelectorAll<HTMLElement>('button:enabled, a, label')].findLast(
    (each) => each.title === name || each.textContent.trim() === name,
  );
  if (!control) return undefined;
  const target = control.querySelector('.field > input') ?? control;
  target.scrollIntoView({ block: 'nearest', behavior: 'instant' });
  const { x, y, width, height } = target.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

/** Types over the text of a field. */
export async function type(page: Page, label: string, text: string) {
  await click(page, label, 3);
  await page.keyboard.type(text);
}

/** Waits for a run that is under way, and presses the keys of these steps. */
export async function play(page: Page, steps: string) {
  await expectText(page, '[data-testid=moves]').not.toBe('');
  for (const key of keysOf(steps)) await page.keyboard.press(key);
}

/** The board's ground, once the next frame is painted. */
export function groundOf(page: Page) {
  return page.$eval('.board-canvas canvas', async (canvas) => {
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    return canvas.toDataURL();
  });
}
