/** So that a slow machine is not taken for a silent bot, and only Stop ends an endless loop. */
export const LONG_SILENCE = { limits: { silenceSeconds: 600 } };
