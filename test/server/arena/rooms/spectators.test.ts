import { expect, test } from 'vitest';
import { moves, ok, plainWebSocket, refusal, seated, socketIo } from '../../../support/clients.ts';
import { SAMPLE } from '../../../support/mazes.ts';
import { serveHere } from '../../../support/server.ts';
import { statementCounter } from '../../../support/statements.ts';

async function watching(server, race, hostKey) {
  const spectator = await socketIo(server.url);
  const snapshot = ok(await spectator.ask('watch', { race, hostKey }));
  const frames = () => spectator.pushes.filter(({ type }) => type === 'frame').map(({ body }) => body);
  return { ...spectator, snapshot, frames };
}

test('frames merge many moves, and join up from the snapshot without a gap', async () => {
  const server = await serveHere();
  const { race, player } = await server.solo(SAMPLE);
  await moves(player, 'SE');
  const spectator = await watching(server, race.id);
  expect(spectator.snapshot).toMatchObject({ maze: { rows: ['.#.', '...', '.#.'] }, positions: [{ x: 1, y: 1 }] });
  const began = Date.now();
  const steps = `${'EW'.repeat(200)}ES`;
  await moves(player, steps);
  ok(await player.ask('exit', { path: 'SEES' }));
  await spectator.pushed('finish');
  const frames = spectator.frames();
  expect(frames.flatMap(({ moved }) => moved.map(([, , latest]) => latest)).join('')).toBe(steps);
  expect(frames.flatMap(({ racers }) => racers)).toMatchObject([{ name: 'solo', status: 'finished', pathLength: 4 }]);
  expect(frames.length).toBeLessThanOrEqual(1 + (Date.now() - began) / 50);
});

test('a crowd that comes together shares its readings, and each gets only what it may see', async () => {
  const countStatements = statementCounter();
  const server = await serveHere();
  const { race, player } = await server.solo(SAMPLE, { sealed: true });
  await moves(player, 'SE');
  const crowd = await Promise.all(Array.from({ length: 100 }, () => plainWebSocket(server.url)));
  let snapshots = [];
  const statements = await countStatements(async () => {
    const hostKeys = [undefined, race.hostKey];
    snapshots = await Promise.all(
      crowd.map((each, at) => each.ask('watch', { race: race.id, hostKey: hostKeys[at % 2] })),
    );
  });
  expect(statements).toBeLessThan(crowd.length);
  expect(snapshots.map(({ positions }) => positions)).toEqual(
    crowd.map((_, at) => (at % 2 ? [{ x: 1, y: 1 }] : undefined)),
  );
});

test('spectators see players take their seats, and the race start', async () => {
  const server = await serveHere();
  const { id } = await server.race(SAMPLE, { players: 2 });
  const spectator = await watching(server, id);
  await seated(server.url, id, 'ada');
  expect(await spectator.pushed('frame')).toMatchObject({
    status: 'waiting',
    racers: [{ name: 'ada', status: 'waiting' }],
  });
  await seated(server.url, id, 'bo');
  expect(await spectator.pushed('frame', 1)).toMatchObject({
    status: 'running',
    racers: [{ status: 'racing' }, { status: 'racing' }],
  });
});

test('a sealed race tells spectators the same of twin mazes, and its host everything', async () => {
  const server = await serveHere();
  const told = [];
  // The path that is handed in fails in both, at different walls.
  for (const maze of ['E   \n WW \nW   \n   X\n', 'E   \n WW \n W  \nW  X\n']) {
    const race = await server.race(maze, { players: 2, sealed: true });
    const [player, rival] = [await seated(server.url, race.id, 'a'), await seated(server.url, race.id, 'b')];
    const [spectator, host] = [await watching(server, race.id), await watching(server, race.id, race.hostKey)];
    await moves(player, 'EEESSS');
    expect(await player.ask('exit', { path: 'SSSEEE' })).toMatchObject({ status: 'failed' });
    await expect.poll(() => [spectator, host].map((each) => each.frames().at(-1)?.racers.length)).toEqual([1, 1]);

    expect(
      spectator
        .frames()
        .flatMap(({ moved }) => moved.map(([, , steps]) => steps))
        .join(''),
    ).toBe('');
    expect(
      host
        .frames()
        .flatMap(({ moved }) => moved.map(([, , steps]) => steps))
        .join(''),
    ).toBe('EEESSS');
    expect(host.snapshot.maze.rows).toHaveLength(4);
    await expect(server.api.replay(race.id)).rejects.toMatchObject({ code: 'sealed' });
    await expect(server.api.replay(race.id, rival.token)).rejects.toMatchObject({ code: 'unauthorized' });
    expect((await server.api.replay(race.id, race.hostKey)).runs[0].reason).toMatch(/wall/);

    const [listed] = (await server.api.lobby()).races;
    const everything = [spectator.snapshot, spectator.frames().at(-1).racers, await server.api.race(race.id), listed];
    told.push(JSON.stringify(everything, (key, value) => (/^id$|^race$|At$|deadline/.test(key) ? undefined : value)));

    ok(await rival.ask('resign'));
    await spectator.pushed('finish');
    expect((await server.api.replay(race.id)).runs[0].steps).toBe('EEESSS');
  }
  expect(told[0]).toBe(told[1]);
});

test("a bot's notes are for the host alone until the race is over", async () => {
  const server = await serveHere();
  const { race, player } = await server.solo(SAMPLE);
  const [rival, host] = [await watching(server, race.id), await watching(server, race.id, race.hostKey)];
  await moves(player, 'S');
  const drawing = { text: 'my plan', squares: [{ x: 1, y: 1, color: 'red', text: '3' }] };
  ok(await player.ask('note', drawing));
  const note = { move: 1, ...drawing };
  await expect.poll(() => host.frames().flatMap(({ notes }) => notes)).toEqual([[0, 0, note]]);
  expect((await server.api.replay(race.id)).runs[0].notes).toEqual([]);
  ok(await player.ask('resign'));
  await rival.pushed('finish');
  expect(JSON.stringify(rival.pushes)).not.toContain('my plan');
  expect((await server.api.replay(race.id)).runs[0].notes).toEqual([note]);
});

test("coming back does not renew a run's allowance of notes", async () => {
  const server = await serveHere({ limits: { noteBytes: 50 } });
  const { race, player } = await server.solo(SAMPLE);
  ok(await player.ask('note', { text: 'x'.repeat(20) }));
  ok(await player.ask('join', { race: race.id, token: player.token }));
  expect(await player.ask('note', { text: 'x'.repeat(20) })).toHaveProperty('warning');
});

test('a wrong host key is refused, not taken for a spectator', async () => {
  const server = await serveHere();
  const { id } = await server.race(SAMPLE);
  expect(await (await socketIo(server.url)).ask('watch', { race: id, hostKey: 'wrong' })).toEqual(
    refusal('unauthorized'),
  );
});

test.for([false, true])("a finisher's path is in the next frame, unless the race is sealed (%s)", async (sealed) => {
  const server = await serveHere();
  const { id } = await server.race(SAMPLE, { players: 2, sealed });
  const [ada, spectator] = [await seated(server.url, id, 'Ada'), await seated(server.url, id, 'Bo')];
  ok(await spectator.ask('watch', { race: id }));
  await moves(ada, 'SEES');
  ok(await ada.ask('exit'));
  const finisher = () =>
    spectator.pushes.flatMap(({ body }) => body.racers ?? []).find(({ status }) => status === 'finished');
  await expect.poll(finisher).toBeDefined();
  expect(finisher().path).toBe(sealed ? undefined : 'SEES');
});
