import { expect, onTestFinished, test } from 'vitest';
import { followViews } from '../../../client/sdk/index.ts';
import { refusal } from '../../support/clients.ts';
import { SAMPLE } from '../../support/mazes.ts';
import { serveRestartable } from '../../support/restartable-server.ts';
import { serveHere } from '../../support/server.ts';
import { ADMIN_KEY } from '../../support/server-process.ts';

function follow(url, views) {
  const seen = [];
  onTestFinished(followViews(url, { views, onChange: (result) => seen.push(result) }).close);
  return { latest: () => seen.at(-1) };
}

test('followed views keep up with their routes through a refusal and a restart, and none is changed in place', async () => {
  const { url, api, http, crash, again } = await serveRestartable();
  const plan = { name: 'Cup', entrants: [{ name: 'ada' }], mazes: [{ text: SAMPLE }] };
  const { id, hostKey } = await api.openTournament(plan, ADMIN_KEY);
  const { latest } = follow(url, [
    { route: 'GET /api/tournaments/:id', params: { id } },
    { route: 'GET /api/ladder', query: { rules: 'route' } },
  ]);
  const fetched = async () => ({
    ok: true,
    value: [await api.tournament(id), { standings: await api.ladder('route') }],
  });
  const first = await fetched();
  await expect.poll(latest).toEqual(first);
  const shown = latest();
  await api.markStyle(id, [{ name: 'ada', style: 3 }], hostKey);
  await expect.poll(latest).toEqual(await fetched());
  expect(shown).toEqual(first);

  await http('PATCH', `/api/tournaments/${id}`, { private: true }, hostKey);
  await expect.poll(latest).toEqual(refusal('unauthorized'));
  await crash();
  await expect.poll(latest).toEqual(refusal('unavailable'));
  await again();
  await expect.poll(latest).toEqual(refusal('unauthorized'));
  await http('PATCH', `/api/tournaments/${id}`, { private: false }, hostKey);
  await expect.poll(latest).toEqual(await fetched());
});

test('a request that can never be followed is told why', async () => {
  const { latest } = follow((await serveHere()).url, [{ route: 'GET /api/races', query: { limit: 1000 } }]);
  await expect.poll(latest).toEqual(refusal('bad_message'));
});
