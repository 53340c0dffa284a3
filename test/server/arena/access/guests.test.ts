import { expect, test, vi } from 'vitest';
import { Api } from '../../../../client/sdk/api.ts';
import { ArenaStore } from '../../../../server/store/arena.ts';
import { HOUR } from '../../../support/assignments.ts';
import { ok, plainWebSocket, seated } from '../../../support/clients.ts';
import { SAMPLE } from '../../../support/mazes.ts';
import { mcpOverHttp } from '../../../support/mcp.ts';
import { PATIENCE_MS } from '../../../support/patience.ts';
import { freePort } from '../../../support/postgres.ts';
import { scratchFolder } from '../../../support/scratch.ts';
import { serveHere } from '../../../support/server.ts';
import { ADMIN_KEY } from '../../../support/server-process.ts';
import { keyOf, oneMove, openLadder } from '../competitions/ladder/open-ladder.ts';
import { refused } from '../deployments.ts';

const RACE = { maze: { text: SAMPLE } };
const NEEDS_KEY = refused('unauthorized', /opening a race needs the admin key/);

test('with guest races off, no way of opening a race is left without the admin key, and anybody may still join', async () => {
  const { url, api, http } = await serveHere({ guestRaces: false });
  const { id } = await api.openRace(RACE, ADMIN_KEY);
  const player = await seated(url, id, 'Ada', plainWebSocket);
  ok(await player.ask('resign'));

  await expect(api.openRace(RACE)).rejects.toMatchObject(NEEDS_KEY);
  await expect(api.openRace(RACE, 'mistyped')).rejects.toMatchObject(refused('unauthorized', /not the admin key/));
  expect((await player.ask('rematch')).error).toEqual(NEEDS_KEY);
  expect((await player.ask('join', { name: 'Ada' })).error).toEqual(NEEDS_KEY);
  expect((await http('POST', '/api/join', { name: 'Ada' })).body.error).toEqual(NEEDS_KEY);
  expect((await player.ask('enter', { ladder: true, name: 'Ada', key: keyOf('Ada') })).error).toEqual(NEEDS_KEY);
  expect((await (await mcpOverHttp(url)).call('join_race', { name: 'Ada' })).error).toEqual(NEEDS_KEY);
  expect(await api.lobby()).toMatchObject({ guestRaces: false, races: [{ id }] });

  const asAdmin = await mcpOverHttp(url, { key: ADMIN_KEY });
  expect(await asAdmin.call('join_race', { name: 'Ada' })).toMatchObject({ isError: false, name: 'Ada' });
});

test("a wrong key opens a guest's race, as in the first release, with a warning", async () => {
  const { api } = await serveHere();
  expect((await api.openRace(RACE, 'mistyped')).warnings).toEqual([expect.stringMatching(/not the admin key/)]);
  expect((await api.openRace(RACE, ADMIN_KEY)).warnings).toEqual([]);
  expect(await api.lobby()).toMatchObject({ guestRaces: true });
});

test("a restarted server knows the stored admin key at its first request, so the admin's race is never a guest's", async () => {
  const place = { dataFolder: scratchFolder(), adminKey: undefined };
  const { newAdminKey, close } = await serveHere(place);
  await close();
  const port = await freePort();
  const openRace = () => new Api(`http://127.0.0.1:${port}`).openRace(RACE, newAdminKey);
  const opened = vi.waitFor(openRace, { timeout: PATIENCE_MS });
  // A slow database, which stores no key until that request has been answered.
  vi.spyOn(ArenaStore.prototype, 'setAdminKeyHashOnce').mockImplementation((hash) => opened.then(() => hash));
  const restarted = await serveHere({ ...place, port });
  expect((await opened).warnings).toEqual([]);
  expect(restarted.newAdminKey).toBeUndefined();
});

test('on full ladders, only a name that has gone without ever being rated gives way to a new one', async () => {
  const ladder = await openLadder({ limits: { ladderNames: 2 } });
  const rated = await ladder.connect('Ada');
  await rated.race(async (seat) => {
    await oneMove(seat);
    await seat.resign();
  });
  const idle = await ladder.connect('Bo');
  const newcomer = await plainWebSocket(ladder.url);
  const enter = (name) => newcomer.ask('enter', { ladder: true, name, key: keyOf(name) });
  expect((await enter('Cy')).error).toEqual(refused('too_large', /limit of 2 names/));

  for (const client of [rated, idle]) client.close();
  await ladder.clock.jump(HOUR);
  await ladder.until(async () => (await enter('Cy')).ok);
  await expect(ladder.api.ladderBot('Bo')).rejects.toMatchObject({ code: 'not_found' });
  expect(await ladder.api.ladderBot('Ada')).toMatchObject({ races: 1 });
});
