/**
 * How long a test waits for one thing to happen. No test asserts on speed, so this only says how soon a failure shows.
 * In CI a browser shares the processors with compilers and installs, and a bot's move in it can take ten times as long.
 */
export const PATIENCE_MS = process.env.CI ? 120_000 : 30_000;
