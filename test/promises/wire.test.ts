import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import * as sdk from '../../client/sdk/index.ts';
import { PROJECT } from '../support/cli.ts';
import { TRANSPORTS } from '../support/clients.ts';
import { SAMPLE } from '../support/mazes.ts';
import { serveHere } from '../support/server.ts';

// A released fixture never changes. Fields may be added to what the server sends; none may go or change.

test.each(TRANSPORTS)('a race recorded with version 1 goes the same way over %s', async (_, connect) => {
  const server = await serveHere();
  const { id: race } = await server.race(SAMPLE);
  const standIns = { $race: race, $string: expect.any(String), $number: expect.any(Number) };
  const text = readFileSync(`${PROJECT}test/fixtures/v1/wire.json`, 'utf8');
  const transcript = JSON.parse(text, (_key, value) => (typeof value === 'string' && standIns[value]) || value);
  const clients = { player: await connect(server.url), spectator: await connect(server.url) };
  const expected = { player: [], spectator: [] };

  for (const { from, send, reply, pushes } of transcript) {
    const { type, id: _id, ...fields } = send;
    expect({ type: 'reply', id: send.id, ...(await clients[from].ask(type, fields)) }).toMatchObject(reply);
    for (const [name, client] of Object.entries(clients)) {
      expected[name].push(...pushes[name]);
      await expect
        .poll(() => client.pushes.map((push) => ({ type: push.type, ...push.body })))
        .toMatchObject(expected[name]);
    }
  }
});

test('the SDK still has the exports of version 1', () => {
  const released = [
    'Api',
    'DIRECTIONS',
    'OPPOSITE',
    'RefusedError',
    'bestKnownPath',
    'enter',
    'joinRace',
    'knownWay',
    'neighbour',
    'takeSeat',
    'watchRace',
  ];
  expect(Object.keys(sdk)).toEqual(expect.arrayContaining(released));
});
