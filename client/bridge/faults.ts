import { constants } from 'node:os';

const QUOTED_CHARACTERS = 60;
const NOT_RUNNABLE = 126;
const NOT_FOUND = 127;
/** A shell reports death by a signal as this plus the signal's number. */
const SIGNALLED = 128;

export const FLUSH_ADVICE =
  'End each request with a newline, and flush standard output after it: std::endl, fflush(stdout), System.out.flush().';

export function quote(text: string): string {
  return `\`${text.length > QUOTED_CHARACTERS ? `${text.slice(0, QUOTED_CHARACTERS)}…` : text}\``;
}

export function describeMissing(program: string): string {
  if (/\s/.test(program) && !program.includes('/')) {
    return `The command ${quote(program)} was not found. Write a program and its arguments without quotes around them.`;
  }
  return program === 'swipl'
    ? 'SWI-Prolog (swipl) is not on PATH. Install it: `apt install swi-prolog-nox` on Debian or Ubuntu, ' +
        '`brew install swi-prolog` on macOS, or from swi-prolog.org.'
    : `The command ${quote(program)} was not found. Check its spelling, or install it. ` +
        'A program in the current folder is written ./NAME.';
}

export function describeUnrunnable(program: string): string {
  return `${quote(program)} cannot be run. Make it executable (chmod +x), or name its interpreter: python3 bot.py.`;
}

/** Why a program that ended with a status other than 0 did so. */
export function describeCrash(program: string, status: number, lastErrors: string): string {
  const isBlamed = lastErrors.includes(`${program}: `) && !/^(ba|da)?sh$/.test(program);
  if (status === NOT_FOUND) {
    return isBlamed ? describeMissing(program) : 'A command that it runs was not found. Its log says which.';
  }
  if (status === NOT_RUNNABLE && isBlamed) return describeUnrunnable(program);
  const signal = Object.entries(constants.signals).find(([, number]) => number === status - SIGNALLED)?.[0];
  const how = signal ? `was killed by ${signal}` : `crashed with exit status ${status}`;
  return `It ${how}. Look for the cause at the end of its log.`;
}
