/** The letters of an entrance and of its exits, as authors pair them. A file that mixes pairs means something else. */
export const MARK_PAIRS = [
  'SE',
  'SF',
  'SG',
  'SX',
  'SD',
  'ST',
  'SB',
  'AB',
  'AE',
  'AF',
  'AG',
  'AZ',
  'BE',
  'EX',
  'PG',
  'PE',
  'RE',
] as const;

/** Whether a pair may be the one in use. Alone, a letter that also marks exits is an exit. */
export function isPairPossible(
  pair: string,
  pairs: readonly string[],
  isPresent: (symbol: string) => boolean,
): boolean {
  return isPresent(pair.charAt(1)) || !pairs.some((other) => other.charAt(1) === pair.charAt(0));
}
