import { type Refusal, RefusedError, refuse } from '../../shared/protocol/refusal.ts';
import { deferred } from './deferred.ts';
import { type PushHandlers, Wire } from './wire.ts';

const FIRST_RETRY_MS = 50;
const LONGEST_RETRY_MS = 1000;
const DEFAULT_PATIENCE_MS = 10 * 60_000;

/** A server's address, or those of several servers on one database, to be tried in turn. */
export type Address = string | readonly string[];

export type LinkState = 'connected' | 'reconnecting' | 'closed';

export interface LinkOptions {
  /** How long to try to come back after a loss. Ten minutes unless set. */
  readonly patienceMs?: number;
  /** `why` comes with `closed`, unless it was this side that closed. */
  readonly onLink?: (state: LinkState, why?: RefusedError) => void;
}

interface Errand {
  /** Says who this is, on every new connection. Undefined if the connection went meanwhile. */
  greet(wire: Wire): Promise<{ ok: true } | Refusal | undefined>;
  readonly pushes: PushHandlers;
}

/** A connection that comes back by itself. */
export class Link {
  readonly #urls: readonly string[];
  readonly #errand: Errand;
  readonly #options: LinkOptions;
  readonly #opened = deferred<void>();
  readonly #closed = deferred<Refusal>();
  #nextWire = deferred<Wire | undefined>();
  #wire: Wire | undefined;
  #isClosed = false;
  #retryTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(address: Address, errand: Errand, options: LinkOptions) {
    this.#urls = [address].flat();
    this.#errand = errand;
    this.#options = options;
    this.#keepUp().catch((error: Error) => this.close(refuse('unavailable', error.message)));
  }

  /** Rejects if no server answers at first, or if the greeting is refused. */
  get opened(): Promise<void> {
    return this.#opened.promise;
  }

  /** Why the link ended for good. */
  get closed(): Promise<Refusal> {
    return this.#closed.promise;
  }

  /** The greeted connection, as soon as there is one. Undefined once the link is closed. */
  wire(): Promise<Wire | undefined> {
    return this.#nextWire.promise;
  }

  close(why?: Refusal): void {
    if (this.#isClosed) return;
    this.#isClosed = true;
    clearTimeout(this.#retryTimer);
    this.#wire?.close();
    this.#nextWire.resolve(undefined);
    this.#nextWire = deferred();
    this.#nextWire.resolve(undefined);
    const refusal = why ?? refuse('not_joined', 'This connection has been closed.');
    this.#opened.reject(new RefusedError(refusal));
    this.#closed.resolve(refusal);
    this.#options.onLink?.('closed', why && new RefusedError(why));
  }

  async #keepUp(): Promise<void> {
    const { patienceMs = DEFAULT_PATIENCE_MS } = this.#options;
    let lostAt: number | undefined;
    for (let attempt = 0, failures = 0; !this.#isClosed; attempt++) {
      const url = this.#urls[attempt % this.#urls.length] ?? '';
      const failure = await this.#useConnection(url);
      if (!failure) {
        lostAt = Date.now();
        failures = 0;
      } else {
        failures++;
        // A server that took the connection is there, and may have acted on the greeting: it is worth waiting for.
        if (this.#wire) lostAt ??= Date.now();
        const givenUp = lostAt === undefined ? failures >= this.#urls.length : Date.now() - lostAt > patienceMs;
        if (givenUp || failure.error.code !== 'unavailable') this.close(failure);
      }
      if (!this.#isClosed) await this.#pause(failures);
    }
  }

  /** Lasts as long as the connection does. Returns why, if it never came to be used. */
  async #useConnection(url: string): Promise<Refusal | undefined> {
    const wire = await Wire.open(url, this.#errand.pushes);
    this.#wire = wire;
    const greeting = wire && !this.#isClosed ? await this.#errand.greet(wire) : undefined;
    if (!wire || !greeting?.ok || this.#isClosed) {
      wire?.close();
      return greeting?.ok === false ? greeting : refuse('unavailable', `No mazerace server answers at ${url}.`);
    }
    this.#nextWire.resolve(wire);
    this.#opened.resolve();
    this.#options.onLink?.('connected');
    await wire.lost;
    if (this.#isClosed) return undefined;
    this.#nextWire = deferred();
    this.#options.onLink?.('reconnecting');
    return undefined;
  }

  /** Uneven, so that a server that comes back is not met by all of its clients at once. */
  #pause(failures: number): Promise<void> {
    const ms = Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** failures) * (0.5 + Math.random() / 2);
    return new Promise((resume) => {
      this.#retryTimer = setTimeout(resume, ms);
    });
  }
}
