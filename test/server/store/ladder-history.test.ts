import { expect, test } from 'vitest';
import { RATED_RACES } from '../../../shared/protocol/ladder-routes.ts';
import { DAY } from '../../support/assignments.ts';
import { scratchFolder } from '../../support/scratch.ts';
import { countRows, rowsIn } from '../../support/stored-rows.ts';
import { oneMove, openLadder } from '../arena/competitions/ladder/open-ladder.ts';

async function giveUp(seat) {
  await oneMove(seat);
  await seat.resign();
}

test('a result goes once its race has gone and no rating rests on it, whichever comes last', async () => {
  const place = { dataFolder: scratchFolder() };
  const ladder = await openLadder({ ...place, limits: { guestDays: 1 } });
  const client = await ladder.connect('Ada');
  await client.race(giveUp);
  const ada = "entrant_id = (select id from entrants where name = 'Ada')";
  const kept = async () =>
    (await rowsIn(place, `select number from ladder_ratings where ${ada} order by 1`)).map(({ number }) => number);
  // As if its results 2 and 3 were of races that have gone, and it had raced on for long.
  await rowsIn(
    place,
    `insert into ladder_ratings (entrant_id, number, race_id, racers, rating)
    select entrant_id, column1, 'gone', 1, 0 from ladder_ratings, (values (2), (3)) where ${ada}`,
  );
  await rowsIn(place, `update ladder_entries set races = ${RATED_RACES + 1} where ${ada}`);
  await client.race(giveUp);
  // Its next race has to be cancelled first, since each jump of the clock gives a running race its time back.
  await client.leaveNextRace();
  expect(await kept()).toEqual([1, 3, RATED_RACES + 2]);

  await expect.poll(() => ladder.clock.jump(DAY).then(() => countRows(place, 'races'))).toEqual({ races: 0 });
  expect(await kept()).toEqual([3, RATED_RACES + 2]);
});
