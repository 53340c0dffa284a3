import { play } from '../../../../../client/bridge/player.ts';
import { joinRace } from '../../../../../client/sdk/index.ts';
import { ok, plainWebSocket } from '../../../../support/clients.ts';
import { TestClock } from '../../../../support/clock.ts';
import { serveHere } from '../../../../support/server.ts';
import { rowsIn } from '../../../../support/stored-rows.ts';

export const keyOf = (name) => `the-ladder-key-of-${name}`;

export async function oneMove(seat) {
  const around = seat.seen.around(seat.seen.at);
  ok(await seat.move(Object.keys(around).find((way) => around[way] !== 'wall')));
}

export const floodFill = (seat) => play({ kind: 'house', bot: 'flood-fill' }, seat);

/** A server whose clock runs on whenever the test waits for something. */
export async function openLadder(place = {}) {
  const clock = new TestClock();
  const server = await serveHere({ ...place, clock });

  async function until(find) {
    for (let tick = 0; tick < 400; tick++) {
      const found = await find();
      if (found) return found;
      await clock.skip(500);
      // A round trip, for pushes to arrive.
      await server.api.limits();
    }
    throw new Error(`Still waiting for ${find}`);
  }

  async function connect(name, fields = {}) {
    const key = fields.key ?? keyOf(name);
    const client = await plainWebSocket(server.url);
    ok(await client.ask('enter', { ladder: true, name, key, ...fields }));
    const pushes = (type) => client.pushes.filter((push) => push.type === type).map(({ body }) => body);
    let answered = 0;
    async function nextSeat() {
      const { race } = await until(() => pushes('called')[answered]);
      answered++;
      return joinRace(server.url, { race, token: key });
    }
    /** Plays the next race, and waits until it is rated. */
    async function race(how = floodFill) {
      const seat = await nextSeat();
      await how(seat);
      seat.close();
      const history = async () => (await server.api.ladderBot(name, fields.rules)).history;
      return until(async () => (await history()).find((result) => result.race === seat.start.race));
    }
    /** Goes away once it is called, and waits until that race is cancelled. */
    async function leaveNextRace() {
      await until(() => pushes('called')[answered]);
      client.close();
      await until(
        async () => (await rowsIn(place, 'select 1 from ladder_entries where race_id is not null')).length === 0,
      );
    }
    return {
      ...client,
      nextSeat,
      race,
      leaveNextRace,
      calls: () => pushes('called'),
      dismissal: () => until(() => pushes('dismissed')[0]),
    };
  }

  return { ...server, clock, until, connect };
}
