export const EXIT = { done: 0, unsuccessful: 1, badInput: 2 } as const;

/** Wrong usage or bad input: its message is all that the user sees. */
export class InputError extends Error {}
