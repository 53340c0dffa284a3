/** A command as a POSIX shell reads it, in which each word stays one word and nothing is expanded. */
export function shellLine(words: readonly string[]): string {
  return words
    .map((word) => (/^[\w@%+:,./-][\w@%+=:,./-]*$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`))
    .join(' ');
}
