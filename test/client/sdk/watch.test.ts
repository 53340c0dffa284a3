import { expect, onTestFinished, test } from 'vitest';
import { watchRace } from '../../../client/sdk/index.ts';
import { moves, ok } from '../../support/clients.ts';
import { faultyProxy } from '../../support/faulty-proxy.ts';
import { SAMPLE } from '../../support/mazes.ts';
import { serveHere } from '../../support/server.ts';

async function watch(url, options) {
  const seen = [];
  const watching = await watchRace(url, { ...options, onChange: (spectacle) => seen.push(spectacle) });
  onTestFinished(watching.close);
  return { seen, latest: () => seen.at(-1) };
}

test('a spectator who comes in the middle, and loses the connection, still has every move in order', async () => {
  const server = await serveHere();
  const link = await faultyProxy(server.url);
  const { race, player } = await server.solo(SAMPLE, { pace: 2 });
  const steps = `${'SN'.repeat(300)}SEES`;
  const playing = moves(player, steps);
  const { seen, latest } = await watch(link.url, { race: race.id });
  link.loseNext(/"frame"/);
  await playing;
  await expect.poll(() => latest().replay.runs[0].steps).toBe(steps);
  ok(await player.ask('exit', { path: 'SEES' }));
  await expect.poll(() => latest().race.status).toBe('finished');
  expect(latest()).toEqual({ race: await server.api.race(race.id), replay: await server.api.replay(race.id) });
  expect(seen.filter(({ replay }) => !steps.startsWith(replay.runs[0].steps))).toEqual([]);
});

test('a sealed race shows standings, then its replay; its host has the moves and notes live', async () => {
  const server = await serveHere();
  const { race, player } = await server.solo(SAMPLE, { sealed: true });
  const [spectator, host] = [
    await watch(server.url, { race: race.id }),
    await watch(server.url, { race: race.id, hostKey: race.hostKey }),
  ];
  await moves(player, 'SE');
  ok(await player.ask('note', { text: 'hm' }));
  await expect.poll(() => host.latest().replay.runs).toMatchObject([{ steps: 'SE', notes: [{ text: 'hm' }] }]);
  await expect.poll(spectator.latest).toMatchObject({ race: { standings: [{ moves: 2 }] }, replay: undefined });
  ok(await player.ask('resign'));
  await expect.poll(() => spectator.latest().replay?.runs).toMatchObject([{ steps: 'SE', status: 'resigned' }]);
});

test('a spectator asks the time only until the race is over', async () => {
  const server = await serveHere();
  const { race, player } = await server.solo(SAMPLE);
  const beats = { over: 0, going: 0 };
  const { latest } = await watch(server.url, { race: race.id, heartbeat: true, onClock: () => beats.over++ });
  await expect.poll(() => beats.over).toBeGreaterThan(0);
  ok(await player.ask('resign'));
  await expect.poll(() => latest().race.status).toBe('finished');
  const atFinish = beats.over;

  await watch(server.url, { race: (await server.race(SAMPLE)).id, heartbeat: true, onClock: () => beats.going++ });
  await expect.poll(() => beats.going).toBeGreaterThan(3);
  // One may have been on its way.
  expect(beats.over).toBeLessThanOrEqual(atFinish + 1);
});
