import { expect, onTestFinished, test, vi } from 'vitest';
import { PlayerSession } from '../../../../server/arena/players/player-session.ts';
import { SeatStore } from '../../../../server/store/seats.ts';
import { RULES_NAMES } from '../../../../shared/rules/index.ts';
import { ok, plainWebSocket } from '../../../support/clients.ts';
import { SAMPLE } from '../../../support/mazes.ts';
import { CLOCK_WITHOUT_SWEEPS, statementCounter } from '../../../support/statements.ts';
import { faultsOf, onEachDeployment } from '../deployments.ts';

onEachDeployment((serveTwo) => {
  test('a crowd that wants the same seats and names fills each race exactly, and starts it', async () => {
    const servers = await serveTwo();
    const races = await Promise.all([1, 2, 3].map(() => servers[0].race(SAMPLE, { players: 4 })));
    const crowd = await Promise.all(Array.from({ length: 36 }, (_, at) => plainWebSocket(servers[at % 2].url)));
    const replies = await Promise.all(
      crowd.map((client, at) => client.ask('join', { race: races[at % 3].id, name: `p${Math.floor(at / 6)}` })),
    );
    for (const { error } of replies.filter((reply) => !reply.ok)) expect(error.code).toMatch(/name_taken|race_closed/);
    for (const { id } of races) {
      const { standings } = await servers[1].api.race(id);
      const taken = replies.filter(({ race }) => race === id).toSorted((a, b) => a.seat - b.seat);
      expect(taken.map(({ seat }) => seat)).toEqual([0, 1, 2, 3]);
      expect(standings.map(({ name }) => name)).toEqual([...new Set(taken.map(({ name }) => name))]);
      for (const reply of taken)
        expect(await crowd[replies.indexOf(reply)].pushed('start')).toMatchObject({ race: id });
    }
  });

  test('a join after a removal does not read every seat again', async () => {
    const [server] = await serveTwo({ clock: CLOCK_WITHOUT_SWEEPS });
    const { id: race, hostKey } = await server.race(SAMPLE, { players: 10 });
    const [first, second, third] = await Promise.all([1, 2, 3].map(() => plainWebSocket(server.url)));
    ok(await first.ask('join', { race, name: 'first' }));
    ok(await second.ask('join', { race, name: 'second' }));
    ok(await first.ask('remove', { race, hostKey, name: 'second' }));
    await second.pushed('replaced');
    const readSeats = vi.spyOn(SeatStore.prototype, 'all');
    onTestFinished(() => readSeats.mockRestore());
    ok(await third.ask('join', { race, name: 'third' }));
    ok(await third.ask('time'));
    expect(readSeats).not.toHaveBeenCalled();
  });

  test('a seat that is removed while its join is under way is told so', async () => {
    const [server] = await serveTwo();
    const { id: race, hostKey } = await server.race(SAMPLE, { players: 10 });
    const [witness, player] = await Promise.all([1, 2].map(() => plainWebSocket(server.url)));
    ok(await witness.ask('join', { race, name: 'witness' }));
    const { load } = PlayerSession;
    const slowLoad = vi.spyOn(PlayerSession, 'load').mockImplementationOnce(async (...args) => {
      const session = await load(...args);
      for (const name of ['late', 'witness']) ok(await witness.ask('remove', { race, hostKey, name }));
      // So the room has heard of both removals.
      await witness.pushed('replaced');
      return session;
    });
    onTestFinished(() => slowLoad.mockRestore());
    ok(await player.ask('join', { race, name: 'late' }));
    expect(await player.pushed('replaced')).toMatchObject({ removed: true });
  });

  test('a practice race opens in five statements, with its house bots, and the lobby takes two', async () => {
    const countStatements = statementCounter();
    const [server, other] = await serveTwo({ clock: CLOCK_WITHOUT_SWEEPS });
    const player = await plainWebSocket(server.url);
    const lobbyCounts = [];
    for (const [place, rules] of RULES_NAMES.entries()) {
      const opening = () =>
        Promise.all([player.ask('join', { name: 'flood-fill', rules }).then(ok), player.pushed('start', place)]);
      expect(await countStatements(opening)).toBe(5);
      const { race } = await player.pushed('start', place);
      expect(await other.api.race(race)).toMatchObject({
        status: 'running',
        standings: [{ status: 'finished' }, { status: 'finished' }, { name: 'flood-fill', seat: 2, status: 'racing' }],
      });
      expect(await faultsOf(other.api, race)).toEqual([]);
      lobbyCounts.push(await countStatements(() => other.api.lobby()));
    }
    expect(lobbyCounts).toEqual([2, 2, 2]);
    for (const { id, winners, ...listed } of (await other.api.lobby()).races) {
      const best = (await other.api.race(id)).standings.filter(({ rank }) => rank === 1);
      expect(winners).toEqual(best.map(({ name }) => name));
      expect(listed).toMatchObject({ name: 'Practice', players: 1, joined: 1, bots: 2 });
    }
  });
});
