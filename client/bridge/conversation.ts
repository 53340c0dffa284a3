import { DEFAULT_LIMITS, type Limits } from '../../shared/protocol/limits.ts';
import { printable } from '../../shared/protocol/name.ts';
import { isOver, type Outcome } from '../../shared/rules/outcome.ts';
import type { Seat } from '../sdk/seat.ts';
import { unlessAborted } from './abort.ts';
import { BotLog } from './bot-log.ts';
import { ChildProgram, type Heard } from './child-program.ts';
import type { Dialect, Turn } from './dialect.ts';
import { childEnvironment } from './environment.ts';
import { describeCrash, FLUSH_ADVICE, quote } from './faults.ts';
import { startProcessTree } from './process-tree.ts';
import { Progress } from './progress.ts';

const REASON_CHARACTERS = 300;

export interface PlayOptions {
  readonly limits?: Limits;
  readonly signal?: AbortSignal;
  /** Gets the log as it is written, safe to show on a terminal. */
  readonly onLog?: (text: string) => void;
  /** Words that a child's environment must not hold: a maze's path, a key. */
  readonly withheld?: readonly string[];
}

export interface Played {
  readonly outcome: Outcome;
  /** Standard error, and the lines of standard output that were not requests. Safe to show on a terminal. */
  readonly log: string;
  /** The last lines of standard error alone. */
  readonly lastErrors: string;
}

export interface Launch {
  readonly command: readonly string[];
  readonly cwd?: string;
  readonly wrapper?: readonly string[];
}

/** Starts a program, carries its requests to the seat until the run is over, and leaves no process behind. */
export async function playProgram(launch: Launch, dialect: Dialect, seat: Seat, options: PlayOptions): Promise<Played> {
  const { limits = DEFAULT_LIMITS, signal } = options;
  const { command, cwd, wrapper = [] } = launch;
  signal?.throwIfAborted();
  const log = new BotLog(limits.noteBytes, options.onLog);
  const tree = startProcessTree([...wrapper, ...command], {
    cwd,
    env: childEnvironment(process.env, options.withheld),
  });
  const child = new ChildProgram(tree, log, limits.messageBytes);
  const dismiss = (): void => child.dismiss();
  seat.ended.then(dismiss, dismiss);
  let fault: string | undefined;
  try {
    fault = await unlessAborted(new Conversation({ launch, child, dialect, seat, log, limits }).hold(), signal);
  } finally {
    await child.kill();
    log.endLine();
  }
  if (fault !== undefined) await unlessAborted(resign(seat, dialect, fault), signal);
  return { outcome: await unlessAborted(seat.ended, signal), log: log.text, lastErrors: log.lastErrors };
}

async function resign(seat: Seat, dialect: Dialect, fault: string): Promise<void> {
  await dialect.close?.();
  await seat.resign(printable(fault.slice(0, REASON_CHARACTERS)));
}

interface Parties {
  readonly launch: Launch;
  readonly child: ChildProgram;
  readonly dialect: Dialect;
  readonly seat: Seat;
  readonly log: BotLog;
  readonly limits: Limits;
}

class Conversation {
  readonly #parties: Parties;
  readonly #progress: Progress;
  /** The clock runs from each reply to the next request, so waiting for the server is never the program's silence. */
  #repliedAt = 0;
  #logBytesAtReply = 0;
  #lastLogLine: string | undefined;
  #lastRefusal: string | undefined;

  constructor(parties: Parties) {
    this.#parties = parties;
    this.#progress = new Progress(parties.seat.outcome.moves, parties.limits.silenceSeconds);
  }

  /** Lasts as long as the run can. Returns what is wrong with the program, if that is what ended it. */
  async hold(): Promise<string | undefined> {
    const { child, dialect, seat, log, limits } = this.#parties;
    const deadline = (): number => this.#repliedAt + 1000 * limits.silenceSeconds;
    let fault = this.#pass(await dialect.open());
    while (fault === undefined && !isOver(seat.outcome.status)) {
      const heard = await child.listen(deadline());
      if (heard.kind !== 'lines') return this.#explain(heard);
      for (const line of heard.lines) {
        const answering = fault === undefined && !isOver(seat.outcome.status) ? dialect.hear(line) : undefined;
        if (answering) fault = await this.#take(answering);
        else this.#log(line);
      }
      if (performance.now() > deadline()) fault ??= this.#explainSilence();
    }
    const hasEndedItself = ['finished', 'failed', 'resigned'].includes(seat.outcome.status);
    if (hasEndedItself && dialect.tellsTheEnd) log.add(await child.letEnd());
    return fault;
  }

  #log(line: string): void {
    this.#lastLogLine = line;
    this.#parties.log.add(`${line}\n`);
  }

  async #take(answering: Promise<Turn>): Promise<string | undefined> {
    const ownMs = performance.now() - this.#repliedAt;
    const turn = await answering;
    return this.#pass(turn) ?? this.#progress.record(turn, ownMs, this.#parties.seat.outcome.moves);
  }

  #pass({ reply, refusal, fault, warning }: Turn): string | undefined {
    const { child, log, limits } = this.#parties;
    if (warning) log.add(`[${warning}]\n`);
    if (child.unreadBytes > limits.backlogBytes) {
      return 'It sends requests but does not read the replies. Read one line of standard input after each request.';
    }
    if (reply !== undefined) child.send(reply);
    this.#repliedAt = performance.now();
    this.#logBytesAtReply = log.bytes;
    this.#lastLogLine = undefined;
    this.#lastRefusal = refusal;
    return fault;
  }

  #explain(heard: Exclude<Heard, { kind: 'lines' }>): string | undefined {
    switch (heard.kind) {
      case 'dismissed':
        return undefined;
      case 'silence':
        return this.#explainSilence();
      case 'ended':
        return this.#explainEnd(heard.status);
      case 'endless_line':
        return (
          `It wrote a line past the limit of ${this.#parties.limits.messageBytes} bytes. ` +
          'End each request with a newline, and write a long path as steps, such as "SEES".'
        );
    }
  }

  #explainSilence(): string {
    const { child, dialect, log, limits } = this.#parties;
    const silence = `It sent no request for ${limits.silenceSeconds} s.`;
    if (log.bytes - this.#logBytesAtReply > limits.noteBytes) {
      return `${silence} It wrote a flood of other output instead. Look for a loop that prints, but never moves.`;
    }
    if (child.unfinishedLine.trim() !== '') {
      return `${silence} Its last output, ${quote(child.unfinishedLine)}, has no newline. ${FLUSH_ADVICE}`;
    }
    return `${silence} ${dialect.adviseOnSilence(this.#lastLogLine)}`;
  }

  #explainEnd(status: number | Error): string {
    const { launch, dialect, log } = this.#parties;
    if (status instanceof Error) {
      return `It could not be started in ${quote(launch.cwd ?? '.')}. Does that folder exist? (${status.message})`;
    }
    const end =
      status === 0
        ? `It ended without handing in a path. ${dialect.howToFinish}`
        : describeCrash(launch.command[0] ?? '', status, log.lastErrors);
    return this.#lastRefusal === undefined ? end : `${end} Its last request was refused: ${this.#lastRefusal}`;
  }
}
