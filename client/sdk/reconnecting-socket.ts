import { type Refusal, RefusedError, refuse } from '../../shared/protocol/refusal.ts';
import type { Accepted, Reply } from '../../shared/protocol/replies.ts';
import type { Request } from '../../shared/protocol/requests.ts';
import { deferred } from './deferred.ts';
import { type DeprecatedConnectionOptions, withPresentNames } from './deprecated.ts';
import { keepHeartbeat } from './heartbeat.ts';
import { type OpenSocket, type ProtocolSocket, type PushHandlers, SocketIoSocket } from './protocol-socket.ts';

const FIRST_RETRY_MS = 50;
const MAX_RETRY_MS = 1000;
const DEFAULT_RECONNECT_TIMEOUT_MS = 10 * 60_000;
/** A connection that is silent for this long is replaced. Twice as long each time, in case it was only slow. */
const FIRST_DEAD_MS = 5000;
const MAX_DEAD_MS = 40_000;

/** A server's address, or those of several servers on one database, to be tried in turn. */
export type Address = string | readonly string[];

/** `stalled` comes only with the `heartbeat` option. */
export type ConnectionState = 'connected' | 'stalled' | 'reconnecting' | 'closed';

export interface ConnectionOptions extends DeprecatedConnectionOptions {
  /** How long to try to come back after a loss. Ten minutes unless set. */
  readonly reconnectTimeoutMs?: number;
  /** Has the first connection tried for as long as a lost one. Without it, each address is tried once. */
  readonly waitForServer?: boolean;
  /** Asks the server's time twice a second: to notice a stall within two seconds, and to follow its clock. */
  readonly heartbeat?: boolean;
  /** Hears, with `heartbeat`, that the server's time is `Date.now()` plus this. */
  readonly onClock?: (offsetMs: number) => void;
  /** `why` comes with `closed`, unless it was this side that closed. */
  readonly onConnectionState?: (state: ConnectionState, why?: RefusedError) => void;
  /** @internal Takes the place of Socket.IO. */
  readonly openSocket?: OpenSocket;
}

interface Handshake {
  /** Says who this is, on every new connection. Undefined if the connection went meanwhile. */
  greet(socket: ProtocolSocket): Promise<{ ok: true } | Refusal | undefined>;
  readonly pushes: PushHandlers;
  onTime?(reply: Accepted<'time'>): void;
  /** True once nothing more is awaited that a stall could hold up. The connection's heartbeat then ends. */
  isSettled?(): boolean;
}

/** A connection that comes back by itself. */
export class ReconnectingSocket {
  readonly #urls: readonly string[];
  readonly #handshake: Handshake;
  readonly #options: ConnectionOptions;
  readonly #opened = deferred<void>();
  readonly #closed = deferred<Refusal>();
  #nextSocket = deferred<ProtocolSocket | undefined>();
  #socket: ProtocolSocket | undefined;
  #state: ConnectionState | undefined;
  #deadMs = FIRST_DEAD_MS;
  #retryTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(address: Address, handshake: Handshake, options: ConnectionOptions) {
    this.#urls = [address].flat();
    this.#handshake = handshake;
    this.#options = withPresentNames(options);
    this.#stayConnected().catch((error: Error) => this.close(refuse('unavailable', error.message)));
  }

  /** Rejects if no server answers at first, or if the greeting is refused. */
  get opened(): Promise<void> {
    return this.#opened.promise;
  }

  /** Why the connection ended for good. */
  get closed(): Promise<Refusal> {
    return this.#closed.promise;
  }

  /** The greeted connection, as soon as there is one. Undefined once the connection is closed. */
  socket(): Promise<ProtocolSocket | undefined> {
    return this.#nextSocket.promise;
  }

  /** Asks until it is answered, over as many connections as that takes. `onLoss` may give up, with a refusal. */
  async ask<R extends Request>(
    request: R,
    onLoss?: (socket: ProtocolSocket, reply?: Refusal) => Refusal | undefined,
  ): Promise<Reply<R['type']>> {
    let unavailableSince: number | undefined;
    for (;;) {
      const socket = await this.socket();
      if (!socket) return this.closed;
      const reply = await socket.ask(request);
      if (reply && (reply.ok || reply.error.code !== 'unavailable')) return reply;
      // A server that takes every greeting and refuses this each time would otherwise be asked for ever.
      if (reply) unavailableSince ??= Date.now();
      if (reply && Date.now() - (unavailableSince ?? 0) > this.#reconnectTimeoutMs) this.close(reply);
      socket.close();
      await socket.lost;
      const givenUp = onLoss?.(socket, reply);
      if (givenUp) return givenUp;
    }
  }

  close(why?: Refusal): void {
    if (this.#isClosed) return;
    this.#state = 'closed';
    clearTimeout(this.#retryTimer);
    this.#socket?.close();
    this.#nextSocket.resolve(undefined);
    this.#nextSocket = deferred();
    this.#nextSocket.resolve(undefined);
    const refusal = why ?? refuse('not_joined', 'This connection has been closed.');
    this.#opened.reject(new RefusedError(refusal));
    this.#closed.resolve(refusal);
    this.#options.onConnectionState?.('closed', why && new RefusedError(why));
  }

  get #isClosed(): boolean {
    return this.#state === 'closed';
  }

  get #reconnectTimeoutMs(): number {
    return this.#options.reconnectTimeoutMs ?? DEFAULT_RECONNECT_TIMEOUT_MS;
  }

  #setState(state: ConnectionState): void {
    if (this.#isClosed || state === this.#state) return;
    this.#state = state;
    this.#options.onConnectionState?.(state);
  }

  async #stayConnected(): Promise<void> {
    let lostAt = this.#options.waitForServer ? Date.now() : undefined;
    for (let attempt = 0, failures = 0; !this.#isClosed; attempt++) {
      const url = this.#urls[attempt % this.#urls.length] ?? '';
      const failure = await this.#useConnection(url);
      if (!failure) {
        lostAt = Date.now();
        failures = 0;
      } else {
        failures++;
        // A server that took the connection is there, and may have acted on the greeting: it is worth waiting for.
        if (this.#socket) lostAt ??= Date.now();
        const givenUp =
          lostAt === undefined ? failures >= this.#urls.length : Date.now() - lostAt > this.#reconnectTimeoutMs;
        if (givenUp || failure.error.code !== 'unavailable') this.close(failure);
        else if (this.#options.waitForServer) this.#setState('reconnecting');
      }
      if (!this.#isClosed) await this.#pause(failures);
    }
  }

  /** Lasts as long as the connection does. Returns why, if it never came to be used. */
  async #useConnection(url: string): Promise<Refusal | undefined> {
    const { openSocket = SocketIoSocket.open } = this.#options;
    const socket = await openSocket(url, this.#handshake.pushes);
    this.#socket = socket;
    const greeting = socket && !this.#isClosed ? await this.#greet(socket) : undefined;
    if (!socket || !greeting?.ok || this.#isClosed) {
      socket?.close();
      return greeting?.ok === false ? greeting : refuse('unavailable', `No mazerace server answers at ${url}.`);
    }
    this.#nextSocket.resolve(socket);
    this.#opened.resolve();
    this.#setState('connected');
    await socket.lost;
    if (this.#isClosed) return undefined;
    this.#nextSocket = deferred();
    this.#setState('reconnecting');
    return undefined;
  }

  #greet(socket: ProtocolSocket): Promise<{ ok: true } | Refusal | undefined> {
    // A greeting may also wait for HTTP, which can hang after the connection has gone.
    const greeting = Promise.race([this.#handshake.greet(socket), socket.lost.then(() => undefined)]);
    if (this.#options.heartbeat) void this.#keepHeartbeat(socket);
    return greeting;
  }

  async #keepHeartbeat(socket: ProtocolSocket): Promise<void> {
    await keepHeartbeat(socket, this.#deadMs, {
      isWanted: () => !this.#handshake.isSettled?.(),
      onStall: (isStalled) => {
        if (this.#state === (isStalled ? 'connected' : 'stalled')) this.#setState(isStalled ? 'stalled' : 'connected');
      },
      onTime: (reply, offsetMs) => {
        this.#handshake.onTime?.(reply);
        this.#options.onClock?.(offsetMs);
      },
    });
    if (socket.wasAbandoned) this.#deadMs = Math.min(MAX_DEAD_MS, 2 * this.#deadMs);
  }

  /** Uneven, so that a server that comes back is not met by all of its clients at once. */
  #pause(failures: number): Promise<void> {
    const ms = Math.min(MAX_RETRY_MS, FIRST_RETRY_MS * 2 ** failures) * (0.5 + Math.random() / 2);
    return new Promise((resume) => {
      this.#retryTimer = setTimeout(resume, ms);
    });
  }
}
