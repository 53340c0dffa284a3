import { get } from 'node:http';
import { describe, expect, test, vi } from 'vitest';
import { EventBus } from '../../../server/arena/event-bus.ts';
import { CompetitionStore } from '../../../server/store/competitions.ts';
import { DatabaseFailure } from '../../../server/store/failure.ts';
import { TournamentStore } from '../../../server/store/tournaments.ts';
import { PUSH_SCHEMAS } from '../../../shared/protocol/pushes.ts';
import { VIEWS_PER_CONNECTION } from '../../../shared/protocol/views.ts';
import { ok, plainWebSocket, refusal, socketIo } from '../../support/clients.ts';
import { TestClock } from '../../support/clock.ts';
import { SAMPLE } from '../../support/mazes.ts';
import { PATIENCE_MS } from '../../support/patience.ts';
import { serveHere } from '../../support/server.ts';
import { ADMIN_KEY } from '../../support/server-process.ts';
import { openCup } from './competitions/tournament-setup.ts';
import { onEachDeployment } from './deployments.ts';

/** Its replay has over a million characters. */
const OPEN_FIELD = `E${'.'.repeat(999)}X\n${`${'.'.repeat(1000)}#\n`.repeat(1000)}`;

/** Follows a path as a program without the SDK would. */
async function follow({ url, http }, clock: TestClock, path: string, key?: string, connect = plainWebSocket) {
  const client = await connect(url);
  ok(await client.ask('follow', { path, key }));
  const news = () => client.pushes.map(({ body }) => body).filter((push) => push.view ?? push.changed ?? push.error);
  function shown() {
    let known: object | undefined;
    for (const { view, changed, error } of news()) known = error ? { error } : (view ?? { ...known, ...changed });
    return known;
  }
  const soon = (read) => expect.poll(() => clock.skip(250).then(read), { interval: 5 });
  /** Waits until the pushes add up to what the route gives, and gives that. */
  async function caughtUp() {
    const fetched = async () => (await http('GET', path, undefined, key)).body;
    let answer: object;
    await vi.waitFor(
      async () => {
        await clock.skip(250);
        answer = await fetched();
        expect(shown()).toEqual(answer);
      },
      { interval: 5, timeout: PATIENCE_MS },
    );
    return answer;
  }
  await caughtUp();
  return { ...client, news, shown, soon, caughtUp };
}

async function followedCup(serveTwo, settings?) {
  const cup = await openCup(serveTwo, ['ada', 'bob'], settings);
  return { ...cup, follow: (key?, connect?) => follow(cup.far, cup.clock, `/api/tournaments/${cup.id}`, key, connect) };
}

async function serveOne(options) {
  const server = await serveHere(options);
  return [server, server];
}

onEachDeployment((serveTwo) => {
  test('every change to a tournament shows in its route at once, and reaches each follower as its key may see it', async () => {
    const cup = await followedCup(serveTwo);
    const { api, id, hostKey } = cup;
    const followers = [await cup.follow(), await cup.follow(cup.keyOf('ada'), socketIo), await cup.follow(hostKey)];
    async function expectShown(change: object) {
      expect(await cup.far.api.tournament(id)).toMatchObject(change);
      for (const { caughtUp } of followers) await expect.poll(caughtUp).toMatchObject(change);
    }

    const [ada, bob] = [await cup.enter('ada'), await cup.enter('bob')];
    await expectShown({ entrants: [{ present: true }, { present: true }] });
    await cup.start();
    await ada.sit();
    await expectShown({ status: 'running', rounds: [{ status: 'running' }, { status: null, salt: null }] });
    await api.pauseTournament(id, hostKey);
    await expectShown({ pause: { reason: 'organiser' } });
    ok(await ada.ask('resign'));
    await bob.play('SEES');
    await followers[0].soon(followers[0].shown).toMatchObject({ rounds: [{ status: 'finished' }, {}] });
    await expectShown({ standings: [{ name: 'bob', rounds: [100] }, { rounds: [0] }] });
    await api.markStyle(id, [{ name: 'ada', style: 7 }], hostKey);
    await expectShown({ rankedBy: 'total', standings: [{ style: null }, { style: 7 }] });
    await cup.http('POST', `/api/tournaments/${id}/entrants`, { name: 'cy' }, hostKey);
    await api.removeEntrant(id, 'bob', hostKey, { erase: true });
    await expectShown({ entrants: [{ name: 'ada' }, { name: 'cy' }], standings: [{ name: 'ada' }, { name: 'cy' }] });
    ada.close();
    await followers[0].soon(followers[0].shown).toMatchObject({ entrants: [{ present: false }, {}] });

    expect(followers.map(({ shown }) => shown().role)).toEqual(['guest', 'player', 'host']);
    for (const { body } of followers.flatMap(({ pushes }) => pushes))
      expect(PUSH_SCHEMAS.view.parse(body)).toEqual(body);
    await cup.http('DELETE', `/api/tournaments/${id}`, undefined, hostKey);
    for (const { caughtUp } of followers)
      expect(await caughtUp()).toMatchObject({ error: { code: 'unknown_tournament' } });
  });

  test("an outage puts off a round's start in the route and for its followers", async () => {
    const cup = await followedCup(serveTwo, { breakSeconds: 600 });
    const follower = await cup.follow();
    await cup.start();
    await follower.soon(follower.shown).toMatchObject({ rounds: [{ status: 'waiting' }, {}] });
    const { startsAt } = (await follower.caughtUp()).rounds[0];
    await cup.clock.jump(60_000);
    await follower.soon(() => follower.shown().rounds[0].startsAt).toBeGreaterThan(startsAt + 59_000);
    await follower.caughtUp();
  });

  test('a key that no longer fits is sent nothing of a later change, even if every notification is lost', async () => {
    const cup = await followedCup(serveTwo);
    const { id, hostKey } = cup;
    const followers = await Promise.all(
      [undefined, cup.keyOf('ada'), cup.keyOf('bob'), hostKey].map((key) => cup.follow(key)),
    );
    vi.spyOn(EventBus.prototype, 'publish').mockImplementation(() => {});
    const manage = (method, path, body?) => cup.http(method, `/api/tournaments/${id}${path}`, body, ADMIN_KEY);

    await manage('POST', '/host-key');
    expect(await followers[3].caughtUp()).toEqual(followers[0].shown());
    await manage('PATCH', '', { private: true });
    await manage('POST', '/entrant-key', { name: 'ada' });
    await manage('POST', '/remove', { name: 'bob' });
    await manage('POST', '/entrants', { name: 'latecomer' });
    for (const { caughtUp, pushes } of followers) {
      expect(await caughtUp()).toMatchObject({ error: { code: 'unauthorized' } });
      expect(JSON.stringify(pushes)).not.toContain('latecomer');
    }

    await manage('PATCH', '', { private: false });
    expect(await followers[0].caughtUp()).toMatchObject({ entrants: [{ name: 'ada' }, { name: 'latecomer' }] });
  });
});

test("an entrant of a private tournament is sent its own style mark, and no sign of another's", async () => {
  const cup = await followedCup(serveOne, { private: true });
  const [ada, bob] = [await cup.follow(cup.keyOf('ada')), await cup.follow(cup.keyOf('bob'))];
  await cup.api.markStyle(cup.id, [{ name: 'bob', style: 13 }], cup.hostKey);
  expect(await bob.caughtUp()).toMatchObject({
    rankedBy: 'marks',
    standings: [{ style: null }, { style: 13, total: 13 }],
  });
  const pushes = ada.pushes.length;
  await ada.soon(() => ada.pushes.length).toBeGreaterThan(pushes);
  expect(ada.news()).toHaveLength(1);
});

test('a tournament is read once for each change, and only the fields that changed are sent', async () => {
  const cup = await followedCup(serveOne, { mazes: [{ text: SAMPLE }] });
  const [ada, bob] = [await cup.enter('ada'), await cup.enter('bob')];
  await cup.start();
  await Promise.all([ada.play('SEES'), bob.play('SEES')]);
  await ada.dismissed();
  const follower = await cup.follow();
  await follower.soon(follower.shown).toMatchObject({ entrants: [{ present: false }, { present: false }] });
  const readings = vi.spyOn(TournamentStore.prototype, 'find');
  const marksRead = vi.spyOn(CompetitionStore.prototype, 'marksIn');

  await Promise.all([cup.follow(cup.hostKey), cup.follow(cup.keyOf('ada'))]);
  expect(readings).not.toHaveBeenCalled();
  const expiresAt = cup.clock.now() + 86_400_000;
  await cup.http('PATCH', `/api/tournaments/${cup.id}`, { expiresAt }, cup.hostKey);
  await follower.caughtUp();
  // One is the organiser's request finding its tournament.
  expect(readings).toHaveBeenCalledTimes(2);
  expect(marksRead).not.toHaveBeenCalled();
  expect(follower.news().at(-1).changed).toEqual({ expiresAt });
});

test("a finished round's replay is read once for a crowd, and each time if it is too long to keep", async () => {
  const cup = await openCup(serveOne, ['ada'], { mazes: [{ text: SAMPLE }, { text: OPEN_FIELD }] });
  const ada = await cup.enter('ada');
  await cup.start();
  const short = await ada.play('SEES');
  const long = await ada.sit();
  ok(await ada.ask('resign'));
  await ada.dismissed();
  const readings = vi.spyOn(TournamentStore.prototype, 'commitment');

  const replays = await Promise.all([1, 2, 3].map(() => cup.api.replay(short)));
  expect(replays).toMatchObject(Array(3).fill({ race: short, runs: [{ steps: 'SEES' }] }));
  expect(readings).toHaveBeenCalledOnce();
  for (const _ of [1, 2]) expect((await cup.api.replay(long)).maze.rows).toHaveLength(1001);
  // The first of these finds out that it is too long.
  expect(readings).toHaveBeenCalledTimes(1 + 3);
});

test('a tournament is compressed only for a client that takes gzip', async () => {
  const { url, id } = await followedCup(serveOne);
  const headersFor = (encodings: string) =>
    new Promise((done) => {
      const headers = { 'accept-encoding': encodings };
      get(`${url}/api/tournaments/${id}`, { headers }, (response) => done(response.resume().headers));
    });
  const usual = {
    vary: 'Accept-Encoding',
    'cache-control': 'no-store',
    'content-type': 'application/json; charset=utf-8',
  };
  expect(await headersFor('gzip, br')).toMatchObject({ ...usual, 'content-encoding': 'gzip' });
  for (const encodings of ['identity', 'gzip;q=0']) {
    const headers = await headersFor(encodings);
    expect(headers).toMatchObject(usual);
    expect(headers).not.toHaveProperty('content-encoding');
  }
});

test('followers are told while the database is away, and get the view again when it is back', async () => {
  const follower = await (await followedCup(serveOne)).follow();
  const failing = vi.spyOn(TournamentStore.prototype, 'stamp').mockRejectedValue(new DatabaseFailure('away', 'gone'));
  await follower.soon(follower.shown).toMatchObject({ error: { code: 'unavailable' } });
  failing.mockRestore();
  expect(await follower.caughtUp()).toMatchObject({ name: 'Cup' });
});

test('nothing is read for a follower that has gone', async () => {
  const cup = await followedCup(serveOne);
  const follower = await cup.follow();
  ok(await follower.ask('follow', { path: `/api/tournaments/${cup.id}` }));
  follower.close();
  const readings = vi.spyOn(TournamentStore.prototype, 'stamp');
  async function readingsInTwoSeconds() {
    readings.mockClear();
    await cup.clock.skip(2000);
    return readings.mock.calls.length;
  }
  await expect.poll(readingsInTwoSeconds).toBe(0);
});

test('the lobby, the list of tournaments and the ladder are followed in the same way', async () => {
  const clock = new TestClock();
  const server = await serveHere({ clock });
  const paths = [
    '/api/races?status=waiting&limit=1',
    '/api/tournaments',
    '/api/ladder',
    '/api/ladder/bot?name=b%C3%B6+t',
  ];
  const [lobby, list, ladder, bot] = await Promise.all(paths.map((path) => follow(server, clock, path)));
  const admin = await follow(server, clock, '/api/tournaments', ADMIN_KEY);
  expect(bot.shown()).toMatchObject({ error: { code: 'not_found' } });

  const { id } = await server.race(SAMPLE);
  expect(await lobby.caughtUp()).toMatchObject({ races: [{ id }] });
  const plan = { name: 'Class', entrants: [{ name: 'ada' }], mazes: [{ text: SAMPLE }], private: true };
  await server.api.openTournament(plan, ADMIN_KEY);
  expect(await admin.caughtUp()).toMatchObject({ tournaments: [{ name: 'Class' }] });
  expect(await list.caughtUp()).toEqual({ tournaments: [] });
  ok(await (await socketIo(server.url)).ask('enter', { ladder: true, name: 'bö t', key: 'k'.repeat(16) }));
  expect(await bot.caughtUp()).toMatchObject({ name: 'bö t' });
  await ladder.caughtUp();
});

test("an assignment's followers each get what their own key opens, until it is replaced", async () => {
  const clock = new TestClock();
  const server = await serveHere({ clock });
  const students = ['ada', 'bob'].map((name) => ({ id: name, name }));
  const plan = {
    name: 'Task',
    students,
    mazes: [{ text: SAMPLE }, { text: SAMPLE, hidden: true }],
    due: clock.now() + 86_400_000,
  };
  const { id, hostKey, students: keys } = (await server.http('POST', '/api/assignments', plan, ADMIN_KEY)).body;
  const path = `/api/assignments/${id}`;
  const [teacher, task, ada, bob] = await Promise.all([
    follow(server, clock, path, hostKey),
    follow(server, clock, path, keys[0].key),
    ...keys.map(({ key }) => follow(server, clock, `${path}/me`, key)),
  ]);
  expect([teacher, task].map(({ shown }) => shown().mazes.length)).toEqual([2, 1]);

  await server.http('POST', `${path}/submissions`, { files: { 'bot.py': 'pass' } }, keys[0].key);
  expect(await ada.caughtUp()).toMatchObject({ name: 'ada', submissions: [{ status: 'waiting' }] });
  expect(await teacher.caughtUp()).toMatchObject({ queue: { waiting: 1 } });
  expect([ada, bob].map(({ news }) => news().at(-1).nextMs)).toEqual([1000, 4000]);
  await server.http('POST', `${path}/students/ada/key`, undefined, hostKey);
  for (const { caughtUp } of [task, ada]) expect(await caughtUp()).toMatchObject({ error: { code: 'unauthorized' } });
  expect(await bob.caughtUp()).toMatchObject({ name: 'bob', submissions: [] });
});

describe('follow refuses', () => {
  test('what is no view, a bad query, and a missing key', async () => {
    const client = await plainWebSocket((await serveHere()).url);
    const cases = {
      '/api/limits': 'not_found',
      '/api/tournaments/x/grades.csv': 'not_found',
      '/api/tournaments/\u0000': 'bad_message',
      '/api/races?limit=1000': 'bad_message',
      '/api/ladder/bot': 'bad_message',
      '/api/assignments/x': 'unauthorized',
    };
    for (const [path, code] of Object.entries(cases))
      expect(await client.ask('follow', { path }), path).toEqual(refusal(code));
  });

  test('more paths than a connection may have, but not the same one again', async () => {
    const client = await plainWebSocket((await serveHere()).url);
    const ask = (limit: number) => client.ask('follow', { path: `/api/races?limit=${limit}` });
    for (let limit = 1; limit <= VIEWS_PER_CONNECTION; limit++) ok(await ask(limit));
    expect(await ask(VIEWS_PER_CONNECTION + 1)).toEqual(refusal('too_large'));
    ok(await ask(1));
  });
});
