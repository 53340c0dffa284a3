import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { setTimeout } from 'node:timers/promises';
import { type Browser, type BrowserContextOptions, chromium, type Locator, type Page } from 'playwright-core';
import { expect, onTestFinished } from 'vitest';
import { Camera } from '../../client/web/board/camera.ts';
import { PATIENCE_MS } from './patience.ts';
import { findProgram } from './programs.ts';

// The headless shell opens a page at less than half the cost of the whole browser.
export const CHROMIUM = findProgram(['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome']);

export const PHONE = { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true };

/** Leads to loopback, but is not a secure context: a browser treats it as it would a classroom's server. */
export const CLASSROOM_HOST = 'classroom.test';

const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');

export function inClassroom(url: string) {
  return url.replace('127.0.0.1', CLASSROOM_HOST);
}

const FLAGS = [
  '--disable-background-networking',
  '--no-proxy-server',
  `--host-resolver-rules=MAP ${CLASSROOM_HOST} 127.0.0.1`,
  '--disable-gpu',
  '--in-process-gpu',
  // A test's page is closed before optimised code would repay its compiling.
  '--js-flags=--no-opt --no-maglev',
];

/**
 * Runs in the page. With no GPU a frame is dear, so a loop that asks for one frame after another gets about 15 a
 * second, as on a slow phone. A single frame, such as the answer to a key, comes as soon as ever.
 */
function slowAnimationLoops() {
  const { requestAnimationFrame: request, setTimeout: after } = window;
  const waiting = new Set<number>();
  let [lastId, isInFrame] = [0, false];
  window.cancelAnimationFrame = (id) => void waiting.delete(id);
  window.requestAnimationFrame = (paint) => {
    const id = ++lastId;
    function frame(now: number) {
      if (!waiting.delete(id)) return;
      isInFrame = true;
      try {
        paint(now);
      } finally {
        isInFrame = false;
      }
    }
    waiting.add(id);
    if (isInFrame) after(() => request(frame), 50);
    else request(frame);
    return id;
  };
}

/** Started for the first page that this process opens. It ends with the process. */
let browser: Promise<Browser> | undefined;

/**
 * Returns `visit`, which opens a page in a fresh profile. A page's uncaught error, a breach of its
 * Content-Security-Policy or a request to another host fails the test.
 */
export function useBrowser() {
  return async function visit(url: string, options: BrowserContextOptions = {}, prepare?: (page: Page) => unknown) {
    browser ??= chromium.launch({ executablePath: CHROMIUM, args: FLAGS, handleSIGTERM: false, handleSIGINT: false });
    const context = await (await browser).newContext({ viewport: { width: 1280, height: 800 }, ...options });
    context.setDefaultTimeout(PATIENCE_MS);
    const faults: string[] = [];
    context.on('weberror', (error) => faults.push(error.error().message));
    context.on('request', (request) => {
      const { origin, protocol } = new URL(request.url());
      if (protocol !== 'blob:' && origin !== new URL(url).origin) faults.push(`asked for ${request.url()}`);
    });
    await context.addInitScript(() =>
      addEventListener('securitypolicyviolation', (event) => {
        reportError(new Error(`${event.violatedDirective} blocked ${event.blockedURI}`));
      }),
    );
    await context.addInitScript(slowAnimationLoops);
    onTestFinished(async () => {
      await context.close();
      expect(faults).toEqual([]);
    });
    const page = await context.newPage();
    await prepare?.(page);
    await page.goto(url);
    return page;
  };
}

/** Waits for the text of an element. A reading is dear, so the longer it waits the less often it reads. */
export function expectText(locator: Locator) {
  let readings = 0;
  return expect.poll(async () => {
    if (readings++ > 1) await setTimeout(Math.min(20 * readings, 200));
    return (await locator.allInnerTexts()).join('\n');
  });
}

/** Nothing that axe objects to, in light or in dark, and no sideways scrolling. */
export async function expectAccessible(page: Page) {
  if (!(await page.evaluate(() => 'axe' in globalThis))) await page.evaluate(AXE);
  // Only the colours differ between the two schemes.
  for (const [colorScheme, runOnly] of [['dark', ['color-contrast', 'link-in-text-block']], ['light']] as const) {
    await page.emulateMedia({ colorScheme });
    const options = JSON.stringify({ runOnly, resultTypes: ['violations'], selectors: false });
    const violations = await page.evaluate(`axe.run(${options}).then(({ violations }) =>
      violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => id + ': ' + html)))`);
    expect(violations, `${page.url()} in ${colorScheme}`).toEqual([]);
  }
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  expect(width).toBeLessThanOrEqual(page.viewportSize()?.width ?? 0);
}

/** Where on the screen a square is, on a board that shows its whole maze. */
export async function pointOfSquare(page: Page, maze: { width: number; height: number }, x: number, y: number) {
  const box = await page.locator('.board-canvas').boundingBox();
  if (!box) throw new Error('The page has no board.');
  const centre = new Camera(maze, box).centreOf({ x, y });
  return { x: box.x + centre.x, y: box.y + centre.y };
}

/** The board's ground, with no racers on it, once the next frame is painted. */
export function groundOf(page: Page) {
  return page
    .locator('.board-canvas canvas')
    .first()
    .evaluate(async (canvas: HTMLCanvasElement) => {
      for (let frame = 0; frame < 6; frame++) await new Promise(requestAnimationFrame);
      return canvas.toDataURL();
    });
}
