import { Piscina } from 'piscina';
import { checkSize } from '../../shared/maze/maze.ts';
import { type Result, refuse } from '../../shared/protocol/refusal.ts';
import { packagePath } from '../package-path.ts';
import { type BotJob, type BotPlan, type MazeJob, type PreparedMaze, planBot, prepareMaze } from './maze-jobs.ts';

/** Work on this many squares takes a millisecond or two, and must not queue behind somebody's enormous maze. */
const SMALL_SQUARES = 48 * 48;
const SMALL_MOVES = 10 * SMALL_SQUARES;
const IDLE_MS = 20_000;
/** How many request bodies of the largest size may wait to be read. */
const QUEUED_BODIES = 8;

/** Keeps readers, generators and house bots off the thread that answers moves. */
export class Workers {
  // A thread each, so that a slow house bot does not keep a race from opening.
  readonly #mazes = startThread('prepareMaze');
  readonly #bots = startThread('planBot');
  #queuedCharacters = 0;

  async prepareMaze(job: MazeJob): Promise<Result<PreparedMaze>> {
    const { generate, text = '' } = job.source;
    if (generate && (generate.width * generate.height <= SMALL_SQUARES || checkSize(generate, job.limits))) {
      return prepareMaze(job);
    }
    if (this.#queuedCharacters > QUEUED_BODIES * job.limits.httpBodyBytes) {
      return refuse('rate_limited', 'The server is busy with large mazes. Try again in a minute.');
    }
    this.#queuedCharacters += text.length;
    try {
      return await this.#mazes.run(job);
    } finally {
      this.#queuedCharacters -= text.length;
    }
  }

  async planBot(job: BotJob): Promise<BotPlan> {
    const isSmall = job.mazeText.length <= SMALL_SQUARES && job.moveLimit <= SMALL_MOVES;
    return isSmall ? planBot(job) : this.#bots.run(job);
  }

  async close(): Promise<void> {
    await Promise.all([this.#mazes.destroy(), this.#bots.destroy()]);
  }
}

function startThread(name: string): Piscina {
  const filename = packagePath('dist/server/work/maze-jobs.js');
  return new Piscina({ filename, name, minThreads: 0, maxThreads: 1, idleTimeout: IDLE_MS, recordTiming: false });
}
