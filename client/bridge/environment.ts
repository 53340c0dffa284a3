/** Our own settings, the database's, and whatever may repeat the command line that started mazerace. */
const PRIVATE_NAME = /^(MAZERACE_.*|npm_.*|PG[A-Z]+|DATABASE_URL|SUDO_COMMAND|SSH_ORIGINAL_COMMAND|_)$/i;
const SECRET_NAME = /(^|_)(KEYS?|SEEDS?|SECRETS?|TOKENS?|PASSWORD)(_|$)/i;

/**
 * The environment of a child program: the user's own, so that its language finds its libraries, less anything that
 * is named like a secret or has one of the `withheld` words in its value.
 */
export function childEnvironment(own: NodeJS.ProcessEnv, withheld: readonly string[] = []): NodeJS.ProcessEnv {
  const isShared = ([name, value = '']: [string, string | undefined]): boolean =>
    !PRIVATE_NAME.test(name) && !SECRET_NAME.test(name) && !withheld.some((word) => holdsWord(value, word));
  return { ...Object.fromEntries(Object.entries(own).filter(isShared)), PYTHONUNBUFFERED: '1' };
}

/** As a whole word, so that a maze file named `bin` does not take PATH away. */
function holdsWord(value: string, word: string): boolean {
  const spaced = (text: string): string => ` ${text.replace(/[\s="']/g, ' ')} `;
  return word !== '' && spaced(value).includes(spaced(word));
}
