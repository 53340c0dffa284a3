import { expect, test } from 'vitest';
import { refusal, socketIo } from '../../support/clients.ts';
import { SAMPLE } from '../../support/mazes.ts';
import { serveHere } from '../../support/server.ts';

const maze = { text: SAMPLE };
const generate = (settings) => ({ maze: { generate: { algorithm: 'dfs', width: 9, height: 9, ...settings } } });

test('a race that cannot be opened gets a status, a code and its cause, and leaves nothing behind', async () => {
  const server = await serveHere({ limits: { httpBodyBytes: 5000 } });
  for (const [body, status, code, message] of [
    ['{"maze":', 400, 'bad_message', /not a JSON object/],
    [{}, 400, 'bad_message', /maze/],
    [{ maze: { ...maze, id: 'first-steps' } }, 400, 'bad_message', /one of/],
    [{ maze: { text: '' } }, 400, 'bad_maze', /empty/],
    [{ maze: { text: 'E E\nW X\n' } }, 400, 'bad_maze', /line 1/],
    [{ maze: { text: 'EW\nWX\n' } }, 400, 'bad_maze', /cannot be raced/],
    [{ maze: { id: '../package.json' } }, 400, 'bad_maze', /library has no/],
    [generate({ algorithm: 'magic' }), 400, expect.stringMatching(/^bad_/), /braid/],
    [generate({ width: 1e9 }), 413, 'too_large', /2049/],
    [{ maze, bots: ['hal'] }, 400, 'bad_message', /flood-fill/],
    [{ maze, players: 0 }, 400, 'bad_message', /one seat/],
    [{ maze, players: 1001 }, 413, 'too_large', /1000/],
    [{ maze, moveLimit: 10_000_001 }, 413, 'too_large', /10000000/],
    [{ maze, seconds: 0.5 }, 400, 'bad_message', /seconds/],
    [{ maze, seconds: 1e6 }, 413, 'too_large', /604800/],
    [{ maze: { text: ' '.repeat(5000) } }, 413, 'too_large', /5000 bytes/],
  ]) {
    expect(await server.http('POST', '/api/races', body)).toMatchObject({
      status,
      body: { error: { code, message: expect.stringMatching(message) } },
    });
  }
  expect((await server.api.lobby()).races).toEqual([]);
});

test('a body of very many values is refused before it is parsed, but commas in a text are not values', async () => {
  const server = await serveHere();
  expect(await server.http('POST', '/api/races', { maze, bots: Array(100_001).fill([]) })).toMatchObject({
    status: 413,
    body: { error: { message: expect.stringContaining('values') } },
  });
  expect((await server.http('POST', '/api/races', { maze, comment: '\\",['.repeat(100_001) })).status).toBe(201);
});

test('what is not there, or not yours, is an error in JSON', async () => {
  const server = await serveHere();
  const { id } = await server.race(SAMPLE);
  for (const [method, path, status, code] of [
    ['GET', '/api/races/nope', 404, 'unknown_race'],
    ['GET', '/api/races/%00/replay', 404, 'unknown_race'],
    ['GET', '/api/races/%zz', 400, 'bad_message'],
    ['GET', '/api/races?limit=0', 400, 'bad_message'],
    ['POST', `/api/races/${id}/start`, 401, 'unauthorized'],
    ['GET', '/api/mazes/nope', 404, 'not_found'],
    ['GET', '/api/tournaments/nope', 404, 'unknown_tournament'],
    ['GET', '/api/ladder/bot?name=nobody', 404, 'not_found'],
    ['DELETE', '/api/races', 404, 'not_found'],
  ]) {
    expect(await server.http(method, path), path).toMatchObject({ status, body: { error: { code } } });
  }
});

test('the lobby is paged, newest first, and can be asked for one status', async () => {
  const server = await serveHere();
  for (const name of 'abcd') await server.race(SAMPLE, { name });
  const { id } = await server.race(SAMPLE, { name: 'e', players: 0, bots: ['dfs'] });
  await expect.poll(async () => (await server.api.race(id)).status).toBe('finished');
  const first = await server.api.lobby({ limit: 3 });
  const second = await server.api.lobby({ limit: 3, before: first.next });
  expect([first, second].map(({ races }) => races.map(({ name }) => name).join(''))).toEqual(['edc', 'ba']);
  expect(second.next).toBeNull();
  expect((await server.api.lobby({ status: 'finished' })).races).toMatchObject([
    { id, bots: 1, leader: { name: 'dfs', moves: 8 } },
  ]);
});

test('every maze in the library can be fetched and raced', async () => {
  const { api } = await serveHere();
  const library = await api.library();
  expect(library.length).toBeGreaterThan(15);
  for (const { id } of library) {
    const race = await api.openRace({ maze: { id } });
    expect((await api.replay(race.id)).maze).toEqual(await api.libraryMaze(id));
  }
});

test('a generated maze follows its seed, and without one is new each time', async () => {
  const { api } = await serveHere();
  const rowsOf = async (seed) =>
    (await api.replay((await api.openRace(generate({ width: 21, height: 21, seed }))).id)).maze.rows;
  expect(await rowsOf(0)).toEqual(await rowsOf('0'));
  expect(await rowsOf(undefined)).not.toEqual(await rowsOf(undefined));
});

test.each([
  [true, 429, refusal('rate_limited')],
  [false, 201, { ok: true }],
])('with rate limits %s, HTTP and practice races count together', async (rateLimits, status, reply) => {
  const server = await serveHere({ rateLimits, limits: { racesPerMinute: 2 } });
  const player = await socketIo(server.url);
  await server.race(SAMPLE);
  expect(await player.ask('join', { name: 'a' })).toMatchObject({ ok: true });
  expect((await server.http('POST', '/api/races', { maze })).status).toBe(status);
  expect(await player.ask('join', { name: 'a' })).toMatchObject(reply);
});

test('pages come with a strict policy that does not ask for HTTPS', async () => {
  const server = await serveHere();
  const { status, headers } = await server.http('GET', '/races/any/play');
  expect(status).toBe(200);
  expect(headers.get('content-security-policy')).toMatch(/^default-src 'self';/);
  expect(headers.get('content-security-policy')).not.toMatch(/unsafe|upgrade-insecure|https:/);
  expect((await server.http('GET', '/nowhere')).status).toBe(404);
});
