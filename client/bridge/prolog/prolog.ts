import { readFile } from 'node:fs/promises';
import { DIRECTIONS, manhattan, neighbour, type Square, sameSquare } from '../../../shared/maze/square.ts';
import type { Accepted } from '../../../shared/protocol/replies.ts';
import type { PlayRequest, PlayType } from '../../../shared/protocol/requests.ts';
import type { Seen, SquareStatus } from '../../../shared/rules/seen.ts';
import { packageFile } from '../../package-file.ts';
import type { Seat } from '../../sdk/seat.ts';
import type { Dialect, Turn } from '../dialect.ts';
import { parseObject, readPlayRequest } from '../json-lines.ts';

/** Sent on standard input in this order, so that a sandbox need show none of our files. */
const MODULES = ['mazerace_link', 'controller', 'mazerace_eclipse', 'mazerace_agent'];
/** What mazerace_link.pl puts before a request. Even a program that the agent starts will not write it by chance. */
const REQUEST_MARK = '%controller ';

export function prologCommand(agent: string): string[] {
  const loads = MODULES.map((module) => `load_files(${module}, [stream(user_input), imports([])])`);
  const goal = ["prompt(_, '')", ...loads, 'mazerace_agent:main'].join(', ');
  return ['swipl', '-q', '-f', 'none', '--no-tty', '-g', goal, '-t', 'halt', '--', agent];
}

/** The other end of the `controller` module: it sends requests as JSON, and reads replies as Prolog terms. */
export class Prolog implements Dialect {
  readonly tellsTheEnd = true;
  readonly howToFinish = 'Call controller:exit(Path) before halt.';
  readonly #seat: Seat;

  constructor(seat: Seat) {
    this.#seat = seat;
  }

  async open(): Promise<Turn> {
    const files = MODULES.map((module) => readFile(packageFile(`client/bridge/prolog/${module}.pl`), 'utf8'));
    const sources = (await Promise.all(files)).map((source) => `${source}\nend_of_file.\n`);
    const { entrance, exits } = this.#seat.seen;
    // The controller knows of one exit. The others still show in `sense`.
    const nearest = exits.reduce((a, b) => (manhattan(entrance, b) < manhattan(entrance, a) ? b : a));
    return { reply: `${sources.join('')}ends(${term(entrance, 'entrance')}, ${term(nearest, 'exit')}).` };
  }

  hear(line: string): Promise<Turn> | undefined {
    const mark = line.indexOf(REQUEST_MARK);
    const message = mark < 0 ? undefined : parseObject(line.slice(mark + REQUEST_MARK.length));
    const request = message && readPlayRequest(message);
    if (!request) return undefined;
    return request.ok ? this.#answer(request.value) : Promise.resolve(refused(request.error.message));
  }

  adviseOnSilence(): string {
    return 'Look for a recursion or a repeat that never comes to controller:move.';
  }

  async #answer(request: PlayRequest): Promise<Turn> {
    const reply = await this.#seat.ask(request);
    return reply.ok ? { reply: `${replyTerm(reply, this.#seat.seen)}.` } : refused(reply.error.message);
  }
}

function refused(why: string): Turn {
  return { reply: `refused(${JSON.stringify(why)}).`, refusal: why };
}

function replyTerm(reply: Accepted<PlayType>, seen: Seen): string {
  if ('text' in reply) return `picture(${JSON.stringify(reply.text)})`;
  if ('pathLength' in reply) return `over(${reply.status})`;
  if (!('around' in reply)) return 'done';
  const { at, moves, around } = reply;
  const neighbours = DIRECTIONS.map((direction) => term(neighbour(at, direction), around[direction]));
  const here = seen.isExit(at) ? 'exit' : sameSquare(at, seen.entrance) ? 'entrance' : 'been_there';
  return `view(${term(at, here)}, ${moves}, [${neighbours.join(', ')}])`;
}

function term({ x, y }: Square, status: SquareStatus): string {
  return `square(${x}, ${y}, ${status})`;
}
