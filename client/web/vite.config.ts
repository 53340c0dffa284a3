import { readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

const pages = readdirSync(here('.')).filter((name) => name.endsWith('.html'));

export default defineConfig({
  resolve: { alias: [{ find: /^zod$/, replacement: here('zod-without-eval.ts') }] },
  build: {
    outDir: here('../../dist/web'),
    emptyOutDir: true,
    modulePreload: { polyfill: false },
    rolldownOptions: { input: pages.map(here) },
  },
});
