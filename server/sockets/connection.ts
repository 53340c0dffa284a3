import type { Start } from '../../shared/protocol/pushes.ts';
import { type Refusal, type Result, refuse } from '../../shared/protocol/refusal.ts';
import type { Accepted, Reply } from '../../shared/protocol/replies.ts';
import { ACTION_TYPES, type Request, type RequestOf, type RequestType } from '../../shared/protocol/requests.ts';
import { VIEWS_PER_CONNECTION } from '../../shared/protocol/views.ts';
import type { Subscription } from '../arena/access/admission.ts';
import type { Arena } from '../arena/arena.ts';
import type { Peer } from '../arena/peer.ts';
import type { PlayerSession } from '../arena/players/player-session.ts';
import { notJoined, serverStopping } from '../arena/refusals.ts';
import { refusalFor } from '../failure.ts';
import { answerHost, answerPlayer } from './seat-requests.ts';

export type Respond = (reply: Reply) => void;

/** What a transport gives the dispatcher for each connection. */
export interface ClientSocket extends Peer {
  hangUp(): void;
}

/** A message that has arrived. It is parsed only in its turn, and not at all if it is past a limit. */
export interface Message {
  readonly bytes: number;
  parse(): Result<Request>;
  readonly respond: Respond;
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

/** The dispatcher for one connection, whatever carries it: requests are carried out, and answered, in order. */
export class Connection {
  readonly #arena: Arena;
  readonly #socket: ClientSocket;
  readonly #queue: Message[] = [];
  #queuedBytes = 0;
  #working: Promise<void> | undefined;
  #isClosed = false;
  #session: PlayerSession | undefined;
  #watching: Subscription | undefined;
  #entry: Subscription | undefined;
  /** By path. Few connections follow anything, so it is made at the first. */
  #following: Map<string, Subscription> | undefined;

  constructor(arena: Arena, socket: ClientSocket) {
    this.#arena = arena;
    this.#socket = socket;
  }

  get mazeSquares(): number {
    return this.#session?.mazeSquares ?? 0;
  }

  receive(message: Message): void {
    if (this.#isClosed) return;
    const { bytes, respond } = message;
    const { unansweredMessages, messageBytes } = this.#arena.limits;
    const early = this.#queue.length > 0 && bytes <= TIME_BYTES ? message.parse() : undefined;
    if (early?.ok && early.value.type === 'time') {
      // Out of turn, or a walk in a paced race would look like a stalled link.
      respond(this.#time());
    } else if (this.#queue.length >= unansweredMessages) {
      respond(refuse('rate_limited', `At most ${unansweredMessages} requests may be unanswered. Wait for replies.`));
    } else if (this.#queuedBytes > QUEUED_MESSAGES * messageBytes) {
      respond(
        refuse('rate_limited', `At most ${QUEUED_MESSAGES * messageBytes} bytes may be unanswered. Wait for replies.`),
      );
    } else {
      this.#queue.push(early ? { bytes, respond, parse: () => early } : message);
      this.#queuedBytes += bytes;
      this.#working ??= this.#work();
    }
  }

  /** What the `start` push would say now, for a transport that has no pushes. */
  start(): Start | undefined {
    return this.#session?.start();
  }

  /** Answers the request that is under way, refuses the rest, and hangs up. */
  async drain(): Promise<void> {
    await this.#working;
    this.#socket.hangUp();
  }

  /** The transport has gone. The seat is kept in the store, for whoever has its token. */
  async close(): Promise<void> {
    this.#isClosed = true;
    this.#session?.leave();
    // A request that is under way may yet take a seat, a watch, an entry or a view.
    await this.#working;
    for (const subscription of [this.#session, this.#watching, this.#entry]) subscription?.leave();
    for (const subscription of this.#following?.values() ?? []) subscription.leave();
  }

  async #work(): Promise<void> {
    const queue = this.#queue;
    const { tasks, scheduler } = this.#arena;
    // After a failure, the requests behind it were sent in the belief that it had worked.
    let failure: Refusal | undefined;
    for (let next = queue[0]; next && !this.#isClosed; next = queue[0]) {
      if (tasks.isStopped) failure = serverStopping();
      try {
        const isLarge = next.bytes > SMALL_BYTES;
        if (isLarge) await scheduler.yield();
        const request = failure ?? this.#parse(next);
        const isHeavy = request.ok && (isLarge || !LIGHT_TYPES.has(request.value.type));
        if (isHeavy) await scheduler.yield();
        if (this.#isClosed) break;
        const reply = await (request.ok ? this.#carryOut(request.value, next.respond) : request);
        // A large reply takes as long to encode as to make.
        if (reply && isHeavy) await scheduler.yield();
        if (reply) next.respond(reply);
      } catch (error) {
        tasks.logFailure('a request', error);
        failure = tasks.isStopped ? serverStopping() : refusalFor(error);
        next.respond(failure);
      }
      this.#session?.onAnswered();
      queue.shift();
      this.#queuedBytes -= next.bytes;
    }
    this.#working = undefined;
  }

  #parse(message: Message): Result<Request> {
    const { messageBytes } = this.#arena.limits;
    return message.bytes > messageBytes
      ? refuse('too_large', `A message has at most ${messageBytes} bytes.`)
      : message.parse();
  }

  /** Gives no reply where it has sent one itself, to put it ahead of the pushes that follow. */
  #carryOut(request: Request, respond: Respond): Promise<Reply | undefined> | Reply | undefined {
    switch (request.type) {
      case 'join':
        return this.#join(request, respond);
      case 'watch':
        return this.#watch(request, respond);
      case 'enter':
        return this.#enter(request, respond);
      case 'follow':
        return this.#follow(request, respond);
      case 'time':
        return this.#time();
      case 'rename':
      case 'leave':
      case 'rematch':
        return answerPlayer(this.#arena, this.#session, request);
      case 'start':
      case 'remove':
      case 'cancel':
      case 'end':
        return answerHost(this.#arena.hosting, request);
      default:
        return this.#session?.ask(request) ?? notJoined();
    }
  }

  #time(): Accepted<'time'> {
    return { ok: true, now: this.#arena.clock.now(), ...this.#session?.times() };
  }

  async #join(request: RequestOf<'join'>, respond: Respond): Promise<Refusal | undefined> {
    const joined = await this.#arena.admission.join(this.#socket, request);
    if (!joined.ok) return joined;
    this.#session?.leave();
    this.#session = joined.value.session;
    respond(joined.value.reply);
    this.#session.enterRoom();
    return undefined;
  }

  async #watch(request: RequestOf<'watch'>, respond: Respond): Promise<Refusal | undefined> {
    // A peer of its own, so that leaving the old watch cannot end a new one on the same race.
    const { address, transport, id } = this.#socket;
    const watching = await this.#arena.admission.watch({ address, transport, id }, request, (snapshot) => {
      this.#watching?.leave();
      respond(snapshot);
    });
    if (!watching.ok) return watching;
    this.#watching = watching.value;
    return undefined;
  }

  async #enter(request: RequestOf<'enter'>, respond: Respond): Promise<Refusal | undefined> {
    const { tournament, key } = request;
    const { tournaments, ladder } = this.#arena;
    const socket = this.#socket;
    const entry = await (tournament
      ? tournaments.enter(socket, tournament, key, respond)
      : ladder.enter(socket, request, respond));
    if (!entry.ok) return entry;
    this.#entry?.leave();
    this.#entry = entry.value;
    return undefined;
  }

  #follow(request: RequestOf<'follow'>, respond: Respond): Refusal | undefined {
    this.#following ??= new Map();
    const earlier = this.#following.get(request.path);
    if (!earlier && this.#following.size >= VIEWS_PER_CONNECTION)
      return refuse('too_large', `A connection follows at most ${VIEWS_PER_CONNECTION} paths.`);
    const following = this.#arena.views.follow(this.#socket, request);
    if (!following.ok) return following;
    earlier?.leave();
    this.#following.set(request.path, following.value);
    respond({ ok: true });
    return undefined;
  }
}
