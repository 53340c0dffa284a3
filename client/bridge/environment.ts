/** Our own settings, the database's, and whatever may repeat the command line that started mazerace. */
const PRIVATE_NAME = /^(MAZERACE_.*|npm_.*|PG[A-Z]+|DATABASE_URL|SUDO_COMMAND|SSH_ORIGINAL_COMMAND|_)$/i;
const SECRET_NAME = /(^|_)(KEYS?|SEEDS?|SECRETS?|TOKENS?|PASSWORD)(_|$)/i;

/**
 * Node's counterpart of PYTHONUNBUFFERED. Node makes a pipe non-blocking as soon as a program mentions it, and a bot
 * that reads with `readSync` then dies of EAGAIN, or waits for the reply to a request that is still in its own queue.
 */
const BLOCKING_NODE = `
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
const block = (stream) => stream._handle?.setBlocking?.(true);
block(process.stdout);
block(process.stderr);
const { readSync } = fs;
fs.readSync = (fd, ...rest) => {
  if (fd === 0) block(process.stdin);
  return readSync(fd, ...rest);
};
syncBuiltinESMExports();`;

/**
 * The environment of a child program: the user's own, so that its language finds its libraries, less anything that
 * is named like a secret or has one of the `withheld` words in its value.
 */
export function childEnvironment(own: NodeJS.ProcessEnv, withheld: readonly string[] = []): NodeJS.ProcessEnv {
  const isShared = ([name, value = '']: [string, string | undefined]): boolean =>
    !PRIVATE_NAME.test(name) && !SECRET_NAME.test(name) && !withheld.some((word) => holdsWord(value, word));
  const shared = Object.fromEntries(Object.entries(own).filter(isShared));
  // As a data URL, since a sandbox would hide a file of ours.
  const preload = `--import=data:text/javascript,${encodeURIComponent(BLOCKING_NODE)}`;
  return { ...shared, PYTHONUNBUFFERED: '1', NODE_OPTIONS: `${shared.NODE_OPTIONS ?? ''} ${preload}`.trim() };
}

/** As a whole word, so that a maze file named `bin` does not take PATH away. */
function holdsWord(value: string, word: string): boolean {
  const spaced = (text: string): string => ` ${text.replace(/[\s="']/g, ' ')} `;
  return word !== '' && spaced(value).includes(spaced(word));
}
