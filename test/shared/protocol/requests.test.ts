import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseName } from '../../../shared/protocol/name.ts';
import { parseRequest, REQUEST_SCHEMAS } from '../../../shared/protocol/requests.ts';

test.each([
  ['sense', undefined, { type: 'sense' }],
  ['move', { dir: 'south', id: 7, extra: true }, { type: 'move', dir: 'south' }],
  ['move', { type: 'resign', x: 1, y: 2 }, { type: 'move', x: 1, y: 2 }],
  ['walk', { steps: 'seES' }, { type: 'walk', steps: 'SEES' }],
])('%s with %j is understood', (type, fields, request) => {
  expect(parseRequest(type, fields)).toEqual({ ok: true, value: request });
});

test.each([
  ['teleport', {}, /one of: join, watch/],
  ['constructor', {}, /one of/],
  ['move', {}, /either "dir"/],
  ['move', { dir: 'south', x: 0, y: 1 }, /either "dir"/],
  ['move', { dir: 'up' }, /move, dir: .*north/],
  ['move', { x: 0.5, y: 1 }, /move, x/],
  ['walk', { steps: 'S E' }, /letters N, S, W and E/],
  ['exit', { path: [[0, 0]] }, /exit, path/],
  ['join', { race: 'r' }, /"name"/],
  ['join', { race: 'r\u0000', name: 'a' }, /plain characters/],
  [
    'note',
    {
      squares: [
        { x: 0, y: 0 },
        { x: 0, y: 0, color: 'url(x)' },
      ],
    },
    /squares.1.color/,
  ],
  ['enter', { ladder: true, key: 'k' }, /"name"/],
])('%s with %j is refused with the field at fault', (type, fields, message) => {
  expect(parseRequest(type, fields)).toEqual({
    ok: false,
    error: { code: 'bad_message', message: expect.stringMatching(message) },
  });
});

test('a move is read just as its schema reads it', () => {
  const value = fc.oneof(fc.constantFrom(undefined, null, 0, -1, 1.5, 2 ** 53, '1'), fc.integer(), fc.jsonValue());
  const dir = fc.oneof({ arbitrary: fc.constantFrom('north', 'south', 'west', 'east'), weight: 4 }, value);
  const known = Object.fromEntries(Object.keys(REQUEST_SCHEMAS.move.shape).map((field) => [field, value]));
  const moves = fc.record({ ...known, dir, id: value }, { requiredKeys: ['dir'] });
  fc.assert(
    fc.property(fc.oneof({ arbitrary: moves, weight: 9 }, fc.jsonValue()), (fields) => {
      const { success, data } = REQUEST_SCHEMAS.move.safeParse(fields);
      expect(parseRequest('move', fields).value).toEqual(success ? { type: 'move', ...data } : undefined);
    }),
    { numRuns: 2000 },
  );
});

test.each([
  ['  Ada ', 'Ada'],
  ['Zoe\u0308', 'Zoë'],
  ['迷路の達人', '迷路の達人'],
  ['🐭'.repeat(40), '🐭'.repeat(40)],
  ['<b>=1+1</b>', '<b>=1+1</b>'],
])('the name %j is kept as %j', (typed, name) => {
  expect(parseName(typed)).toEqual({ ok: true, value: name });
});

test.each([
  ['', /empty/],
  [' \u200b', /empty/],
  ['x'.repeat(41), /40 characters/],
  ['a\nb', /control/],
  ['\u001b[2J', /control/],
  ['a\u202eb', /control/],
  ['\ud800', /control/],
])('the name %j is refused', (typed, message) => {
  expect(parseName(typed)).toMatchObject({ ok: false, error: { message: expect.stringMatching(message) } });
});
