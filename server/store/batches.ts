import { setImmediate } from 'node:timers/promises';
import { PrimitiveValueListNode, type RawBuilder, sql, ValuesNode } from 'kysely';
import { DatabaseFailure } from './failure.ts';

/** Few enough that no statement passes a database's limit on parameters, or takes long. */
const ROWS_PER_STATEMENT = 200;

export function* batches<T>(rows: readonly T[], size = ROWS_PER_STATEMENT): Generator<T[]> {
  for (let next = 0; next < rows.length; next += size) yield rows.slice(next, next + size);
}

/** Rows of text as the body of a `with` clause, which both databases can join to an index. */
export function valuesTable<Row>(rows: readonly (readonly string[])[]): RawBuilder<Row> {
  // Kysely's internal nodes for an insert's rows. `sql.join` would make a node of each value and comma, which is slow.
  const values = ValuesNode.create(rows.map((row) => PrimitiveValueListNode.create(row)));
  return sql<Row>`(${{ toOperationNode: () => values }})`;
}

interface Call<Request, Answer> {
  readonly request: Request;
  resolve(answer: Answer): void;
  reject(error: unknown): void;
}

/**
 * Lets calls that come together share their statements, since a statement costs more than the rows in it. `answerAll`
 * gets one batch at a time, and stores all of it or nothing. Two requests with one `keyOf` never share a batch.
 */
export function batched<Request, Answer>(
  answerAll: (requests: Request[]) => Promise<Answer[]>,
  keyOf?: (request: Request) => string,
): (request: Request) => Promise<Answer> {
  const waiting: Call<Request, Answer>[] = [];
  let isWorking = false;

  function takeWaiting(): Call<Request, Answer>[] {
    const taken = new Map<unknown, Call<Request, Answer>>();
    for (const call of waiting.splice(0)) {
      const key = keyOf?.(call.request) ?? call;
      if (taken.has(key)) waiting.push(call);
      else taken.set(key, call);
    }
    return [...taken.values()];
  }

  async function answer(batch: Call<Request, Answer>[]): Promise<void> {
    try {
      const answers = await answerAll(batch.map(({ request }) => request));
      for (const [place, { resolve }] of batch.entries()) resolve(answers[place] as Answer);
    } catch (error) {
      if (error instanceof DatabaseFailure) throw error;
      // One request is at fault, and only that one should fail.
      if (batch.length === 1) batch[0]?.reject(error);
      else for (const half of batches(batch, Math.ceil(batch.length / 2))) await answer(half);
    }
  }

  async function work(): Promise<void> {
    isWorking = true;
    while (waiting.length > 0) {
      // The rest of this turn of the event loop may bring more.
      await setImmediate();
      const calls = takeWaiting();
      try {
        for (const batch of batches(calls)) await answer(batch);
      } catch (failure) {
        // All that are unanswered, or each batch would wait out a timeout of its own while more calls piled up.
        for (const { reject } of calls) reject(failure);
      }
    }
    isWorking = false;
  }

  return (request) =>
    new Promise((resolve, reject) => {
      waiting.push({ request, resolve, reject });
      if (!isWorking) void work();
    });
}
