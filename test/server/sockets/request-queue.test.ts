import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { RequestQueue } from '../../../server/sockets/request-queue.ts';
import { DatabaseFailure } from '../../../server/store/failure.ts';
import { DEFAULT_LIMITS } from '../../../shared/protocol/limits.ts';
import { accept } from '../../../shared/protocol/refusal.ts';

/** A queue whose moves by callback end when the test says so. Other requests are answered with their type. */
function queueOf(overrides = {}) {
  const moves = [];
  const replies = [];
  const arena = { limits: DEFAULT_LIMITS, tasks: { isStopped: false, logFailure() {} } };
  const queue = new RequestQueue(arena, {
    tryMove: (_, onReply, onFailure) => moves.push({ onReply, onFailure }) > 0,
    carryOut: ({ type }) => type,
    onAnswered() {},
    ...overrides,
  });
  const respond = (reply) => replies.push(reply.error?.code ?? reply);
  function send(...types) {
    for (const type of types) queue.add({ bytes: 20, parse: () => accept({ type }), respond });
  }
  return { arena, queue, moves, replies, send };
}

test('requests behind a move wait for its reply, and the next lone move goes by callbacks again', async () => {
  const { queue, moves, replies, send } = queueOf();
  send('move', 'sense', 'state');
  await setImmediate();
  expect(replies).toEqual([]);
  moves[0].onReply('stored');
  await queue.idle();
  send('move');
  moves[1].onReply('stored too');
  expect(replies).toEqual(['stored', 'sense', 'state', 'stored too']);
});

test('a move that fails takes the requests behind it along, but not a later one', async () => {
  const { queue, moves, replies, send } = queueOf();
  send('move', 'move');
  moves[0].onFailure(new DatabaseFailure('away', 'no connection'));
  await queue.idle();
  send('sense');
  await queue.idle();
  expect(replies).toEqual(['unavailable', 'unavailable', 'sense']);
});

test('a move that throws takes those that came with it along too', async () => {
  const { queue, replies, send } = queueOf({ tryMove: () => JSON.parse('a bug') });
  send('move', 'sense');
  await queue.idle();
  expect(replies).toEqual(['internal', 'internal']);
});

test('a server that is stopping begins no move', async () => {
  const { arena, queue, moves, replies, send } = queueOf();
  arena.tasks.isStopped = true;
  send('move');
  await queue.idle();
  expect([moves, replies]).toEqual([[], ['unavailable']]);
});

test('a closed queue drops what waits, and is idle only once the move under way is answered', async () => {
  const { queue, moves, replies, send } = queueOf();
  send('move', 'sense');
  queue.close();
  send('state');
  const repliesWhenIdle = [queue.idle(), queue.idle()].map((idle) => idle.then(() => [...replies]));
  await setImmediate();
  moves[0].onReply('stored');
  expect(await Promise.all(repliesWhenIdle)).toEqual([['stored'], ['stored']]);
});
