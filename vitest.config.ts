import { readdirSync, readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { PATIENCE_MS } from './test/support/patience.ts';

/** Tests that kill, flood, install, compile or emulate, and so take minutes. */
const SOAK_TESTS = ['test/{survival,install,windows,python}/**/*.test.ts', 'test/cli/init.test.ts'];
const FIREFOX_TESTS = ['test/client/web/firefox.test.ts'];
/** Opening a page costs about a second, so of the pages' tests only these are in the quick suite. */
const QUICK_PAGE_TESTS = ['test/client/web/play.test.ts'];
const PACKAGES = '**/node_modules/**';

function testsThatImport(folder: string, file: string) {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .map((path) => `${folder}/${path.replaceAll('\\', '/')}`)
    .filter((path) => path.endsWith('.test.ts') && readFileSync(path, 'utf8').includes(file));
}

const everyTest = {
  // A process loads the product once for all of its files, so a test must put back any global that it changes.
  isolate: false,
  restoreMocks: true,
  unstubEnvs: true,
  setupFiles: ['test/support/setup.ts'],
  testTimeout: 2 * PATIENCE_MS,
  hookTimeout: 2 * PATIENCE_MS,
  expect: { poll: { timeout: PATIENCE_MS, interval: 40 } },
};

export default defineConfig(({ mode }) => {
  const isThorough = mode === 'thorough';
  const pages = {
    name: 'pages',
    include: testsThatImport('test/client/web', 'support/browser.ts').filter(
      (path) => !QUICK_PAGE_TESTS.includes(path),
    ),
    exclude: FIREFOX_TESTS,
  };
  const quick = {
    name: 'quick',
    include: ['test/**/*.test.ts'],
    exclude: [PACKAGES, ...SOAK_TESTS, ...FIREFOX_TESTS, ...pages.include],
    // These tests reach no other computer, and extra certificates would slow every start of Node.
    env: { NODE_EXTRA_CA_CERTS: '' },
  };
  // The soak suite runs the costly property tests again, with more cases.
  const propertyTests = isThorough ? testsThatImport('test', 'support/property-runs.ts') : [];
  const soak = { name: 'soak', include: [...SOAK_TESTS, ...propertyTests] };
  // Last and alone: a page gives up on a server or a sandbox after 5 s, however patient its test is.
  const firefox = { name: 'firefox', include: FIREFOX_TESTS, sequence: { groupOrder: 1 } };
  return {
    test: {
      projects: [quick, pages, soak, firefox].map((suite) => ({ test: { ...everyTest, ...suite } })),
      provide: { isThorough },
      globalSetup: ['test/support/global-setup.ts'],
      // Tests often wait for a server's next tick, so there are more processes than processors.
      maxWorkers: Math.min(availableParallelism() + 2, 8),
    },
  };
});
