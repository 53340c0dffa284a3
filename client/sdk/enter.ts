import type { Push } from '../../shared/protocol/pushes.ts';
import { type Refusal, RefusedError } from '../../shared/protocol/refusal.ts';
import { deferred } from './deferred.ts';
import { type Address, Link, type LinkOptions } from './link.ts';

export type EnterOptions = LinkOptions & { readonly key: string } & (
    | { readonly tournament: string }
    | { readonly ladder: true; readonly name: string }
  );

export type Dismissal = Push<'dismissed'>['reason'];

/** A place in a tournament or on the ladder. */
export interface Entry {
  readonly name: string;
  /** Set once a tournament has no more races for this entrant. */
  readonly dismissal: Dismissal | undefined;
  /** Each race that the entrant is called to, once. Join it with the key as the token. */
  calls(): AsyncGenerator<string>;
  close(): void;
}

/** Throws a `RefusedError` for a wrong key, or if no server can be reached. */
export async function enter(address: Address, options: EnterOptions): Promise<Entry> {
  const { key } = options;
  const request =
    'tournament' in options ? { tournament: options.tournament } : { ladder: options.ladder, name: options.name };
  let name = '';
  let called: string | undefined;
  let dismissal: Dismissal | undefined;
  let lost: Refusal | undefined;
  let news = deferred<void>();

  const link = new Link(
    address,
    {
      async greet(wire) {
        const reply = await wire.ask({ type: 'enter', key, ...request });
        if (reply?.ok) name = reply.name;
        return reply;
      },
      pushes: {
        called({ race }) {
          called = race;
          news.resolve();
        },
        dismissed({ reason }) {
          dismissal = reason;
          news.resolve();
        },
      },
    },
    options,
  );
  let closedHere = false;
  void link.closed.then((why) => {
    lost = why;
    news.resolve();
  });
  await link.opened;

  return {
    name,
    get dismissal() {
      return dismissal;
    },
    async *calls() {
      // Only the latest call counts: by then the race before it is over.
      for (let answered: string | undefined; !dismissal && !closedHere; ) {
        if (lost) throw new RefusedError(lost);
        if (called !== undefined && called !== answered) {
          answered = called;
          yield called;
        } else {
          news = deferred();
          await news.promise;
        }
      }
    },
    close() {
      closedHere = true;
      link.close();
    },
  };
}
