import { Presets, SingleBar } from 'cli-progress';

/** Counts runs on standard error, if that is a terminal. */
export class ProgressBar {
  readonly #bar = new SingleBar(
    {
      format: '{bar} {value}/{total} runs, {unfinished} unfinished, {duration_formatted}',
      barsize: 24,
      clearOnComplete: true,
      // Leaves the terminal's modes alone, so that there is nothing to restore after Ctrl-C.
      linewrap: true,
    },
    Presets.shades_classic,
  );
  #unfinished = 0;

  constructor(runs: number) {
    if (runs > 0) this.#bar.start(runs, 0, { unfinished: 0 });
  }

  count(isFinished: boolean): void {
    if (!isFinished) this.#unfinished++;
    this.#bar.increment(1, { unfinished: this.#unfinished });
  }

  /** Prints a line above the bar. */
  say(line: string): void {
    if (this.#bar.isActive) process.stderr.write('\r\x1b[K');
    console.error(line);
  }

  stop(): void {
    this.#bar.stop();
  }
}
