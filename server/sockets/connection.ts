import type { Start } from '../../shared/protocol/pushes.ts';
import { type Refusal, refuse } from '../../shared/protocol/refusal.ts';
import type { Accepted, Reply } from '../../shared/protocol/replies.ts';
import type { Request, RequestOf } from '../../shared/protocol/requests.ts';
import { VIEWS_PER_CONNECTION } from '../../shared/protocol/views.ts';
import type { Subscription } from '../arena/access/admission.ts';
import type { Arena } from '../arena/arena.ts';
import type { Peer } from '../arena/peer.ts';
import type { PlayerSession } from '../arena/players/player-session.ts';
import { notJoined } from '../arena/refusals.ts';
import { type Message, type RequestHandler, RequestQueue, type Respond } from './request-queue.ts';
import { answerHost, answerPlayer } from './seat-requests.ts';

/** What a transport gives the dispatcher for each connection. */
export interface ClientSocket extends Peer {
  hangUp(): void;
}

/** The dispatcher for one connection, whatever carries it. It holds what the connection has joined or follows. */
export class Connection implements RequestHandler {
  readonly #arena: Arena;
  readonly #socket: ClientSocket;
  readonly #queue: RequestQueue;
  #session: PlayerSession | undefined;
  #watching: Subscription | undefined;
  #entry: Subscription | undefined;
  /** By path. Few connections follow anything, so it is made at the first. */
  #following: Map<string, Subscription> | undefined;

  constructor(arena: Arena, socket: ClientSocket) {
    this.#arena = arena;
    this.#socket = socket;
    this.#queue = new RequestQueue(arena, this);
  }

  get mazeSquares(): number {
    return this.#session?.mazeSquares ?? 0;
  }

  receive(message: Message): void {
    this.#queue.add(message);
  }

  /** What the `start` push would say now, for a transport that has no pushes. */
  start(): Start | undefined {
    return this.#session?.start();
  }

  /** Answers the request that is under way, refuses the rest, and hangs up. */
  async drain(): Promise<void> {
    await this.#queue.idle();
    this.#socket.hangUp();
  }

  /** The transport has gone. The seat is kept in the store, for whoever has its token. */
  async close(): Promise<void> {
    this.#queue.close();
    this.#session?.leave();
    // A request that is under way may yet take a seat, a watch, an entry or a view.
    await this.#queue.idle();
    for (const subscription of [this.#session, this.#watching, this.#entry]) subscription?.leave();
    for (const subscription of this.#following?.values() ?? []) subscription.leave();
  }

  tryMove(request: RequestOf<'move'>, onReply: Respond, onFailure: (error: unknown) => void): boolean {
    return this.#session?.tryMove(request, onReply, onFailure) ?? false;
  }

  onAnswered(): void {
    this.#session?.onAnswered();
  }

  carryOut(request: Request, respond: Respond): Promise<Reply | undefined> | Reply | undefined {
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
        return this.time();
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

  time(): Accepted<'time'> {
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
