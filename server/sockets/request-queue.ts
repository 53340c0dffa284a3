import { type Refusal, type Result, refuse } from '../../shared/protocol/refusal.ts';
import type { Reply } from '../../shared/protocol/replies.ts';
import { ACTION_TYPES, type Request, type RequestOf, type RequestType } from '../../shared/protocol/requests.ts';
import type { Arena } from '../arena/arena.ts';
import { serverStopping } from '../arena/refusals.ts';
import { refusalFor } from '../failure.ts';

export type Respond = (reply: Reply) => void;

/** A message that has arrived. It is parsed only in its turn, and not at all if it is past a limit. */
export interface Message {
  readonly bytes: number;
  parse(): Result<Request>;
  readonly respond: Respond;
}

/** What carries out a queue's requests. */
export interface RequestHandler {
  /** Gives no reply where it has sent one itself, to put it ahead of the pushes that follow. */
  carryOut(request: Request, respond: Respond): Promise<Reply | undefined> | Reply | undefined;
  /** Begins a move that has nothing to wait for but its commit. For any other it does nothing, and returns false. */
  tryMove(request: RequestOf<'move'>, onReply: Respond, onFailure: (error: unknown) => void): boolean;
  time(): Reply;
  onAnswered(): void;
}

/** These cost no more than a move while they are small, so they need not wait for a turn. */
const LIGHT_TYPES: ReadonlySet<RequestType> = new Set([
  'time',
  'move',
  ...ACTION_TYPES,
  'sense',
  'state',
  'note',
  'exit',
  'resign',
]);
/** A message up to this size is cheap enough to read at once. */
export const SMALL_BYTES = 1024;
/** Room for a `time` request with any usual `id`. */
const TIME_BYTES = 100;
/** Requests that wait may weigh as much as this many of the largest. */
const QUEUED_MESSAGES = 4;

/** One connection's unanswered requests. They are carried out, and answered, in order. */
export class RequestQueue {
  readonly #arena: Arena;
  readonly #handler: RequestHandler;
  #current: Message | undefined;
  readonly #waiting: Message[] = [];
  #unansweredBytes = 0;
  #idleListeners: (() => void)[] | undefined;
  #isClosed = false;

  constructor(arena: Arena, handler: RequestHandler) {
    this.#arena = arena;
    this.#handler = handler;
  }

  add(message: Message): void {
    if (this.#isClosed) return;
    if (this.#current) this.#wait(message);
    else this.#begin(message);
  }

  /** Resolves once no request is under way. */
  async idle(): Promise<void> {
    if (!this.#current) return;
    await new Promise<void>((resolve) => {
      this.#idleListeners = [...(this.#idleListeners ?? []), resolve];
    });
  }

  /** Drops the requests that wait, and all later ones. */
  close(): void {
    this.#isClosed = true;
    this.#waiting.length = 0;
  }

  #wait(message: Message): void {
    const { unansweredMessages, messageBytes } = this.#arena.limits;
    const maxBytes = QUEUED_MESSAGES * messageBytes;
    const early = message.bytes <= TIME_BYTES ? message.parse() : undefined;
    if (early?.ok && early.value.type === 'time') {
      // Out of turn, or a walk in a paced race would look like a stalled link.
      message.respond(this.#handler.time());
    } else if (this.#waiting.length + 1 >= unansweredMessages) {
      message.respond(refuseFlood(`${unansweredMessages} requests`));
    } else if (this.#unansweredBytes > maxBytes) {
      message.respond(refuseFlood(`${maxBytes} bytes`));
    } else {
      this.#waiting.push(early ? parsedAs(early, message) : message);
      this.#unansweredBytes += message.bytes;
    }
  }

  /** Nearly every request is a move that finds the queue empty. It goes by callbacks, which cost less than promises. */
  #begin(message: Message): void {
    this.#current = message;
    this.#unansweredBytes = message.bytes;
    try {
      if (message.bytes <= SMALL_BYTES && !this.#arena.tasks.isStopped) {
        const request = this.#parse(message);
        const move = request.ok && request.value.type === 'move' ? request.value : undefined;
        if (move && this.#handler.tryMove(move, this.#onReply, this.#onFailure)) return;
        this.#current = parsedAs(request, message);
      }
      void this.#work();
    } catch (error) {
      // Not at once, so that the requests that came with this one are behind it by then.
      queueMicrotask(() => this.#onFailure(error));
    }
  }

  readonly #onReply = (reply: Reply): void => {
    this.#current?.respond(reply);
    if (this.#advance()) void this.#work();
  };

  readonly #onFailure = (error: unknown): void => {
    const failure = this.#fail(error);
    if (this.#advance()) void this.#work(failure);
  };

  /** After a `failure`, the requests behind it are refused too: they were sent in the belief that it had worked. */
  async #work(failure?: Refusal): Promise<void> {
    const { tasks, scheduler } = this.#arena;
    for (let next = this.#current; next; next = this.#advance()) {
      if (tasks.isStopped) failure = serverStopping();
      try {
        const isLarge = next.bytes > SMALL_BYTES;
        if (isLarge) await scheduler.yield();
        const request = failure ?? this.#parse(next);
        const isHeavy = request.ok && (isLarge || !LIGHT_TYPES.has(request.value.type));
        if (isHeavy) await scheduler.yield();
        // Nothing waits in a closed queue, so this ends the loop.
        if (this.#isClosed) continue;
        const reply = await (request.ok ? this.#handler.carryOut(request.value, next.respond) : request);
        // A large reply takes as long to encode as to make.
        if (reply && isHeavy) await scheduler.yield();
        if (reply) next.respond(reply);
      } catch (error) {
        failure = this.#fail(error);
      }
    }
  }

  #parse(message: Message): Result<Request> {
    const { messageBytes } = this.#arena.limits;
    return message.bytes > messageBytes
      ? refuse('too_large', `A message has at most ${messageBytes} bytes.`)
      : message.parse();
  }

  /** Answers the current request with a refusal, and returns that. */
  #fail(error: unknown): Refusal {
    const { tasks } = this.#arena;
    tasks.logFailure('a request', error);
    const failure = tasks.isStopped ? serverStopping() : refusalFor(error);
    this.#current?.respond(failure);
    return failure;
  }

  /** Call it once the current request is answered. Returns the next, which is now the current one. */
  #advance(): Message | undefined {
    this.#handler.onAnswered();
    this.#unansweredBytes -= this.#current?.bytes ?? 0;
    this.#current = this.#waiting.shift();
    if (!this.#current && this.#idleListeners) for (const onIdle of this.#idleListeners.splice(0)) onIdle();
    return this.#current;
  }
}

function parsedAs(request: Result<Request>, { bytes, respond }: Message): Message {
  return { bytes, respond, parse: () => request };
}

function refuseFlood(limit: string): Refusal {
  return refuse('rate_limited', `At most ${limit} may be unanswered. Wait for replies.`);
}
