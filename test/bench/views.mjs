// What 120 open pages of a tournament of 120 entrants and 30 rounds cost the server, while it runs and afterwards.
// Usage: [BUILD=FOLDER] [REPEATS=3] [ROUND_MS=3000] node test/bench/views.mjs [WORD…]
// The pages are that build's SDK, used as its pages use it.
import { setTimeout as sleep } from 'node:timers/promises';
import { plainWebSocket } from './support/clients.mjs';
import { many, ok } from './support/players.mjs';
import { ADMIN_KEY, BUILD, serve } from './support/processes.mjs';
import { against, chooseCases, percentile, printTable, range } from './support/report.mjs';

const { Api, followViews, watchRace } = await import(new URL('dist/client/sdk/index.js', BUILD));

const ENTRANTS = 120;
const ROUNDS = 30;
/** At most 7, since each takes four rounds. */
const REPEATS = Number(process.env.REPEATS ?? 3);
/** How long a measured round lasts: about the shortest that quick bots and the default break allow. */
const ROUND_MS = Number(process.env.ROUND_MS ?? 3000);
const QUIET_MS = 100;
/** A server whose pages poll is never quiet. */
const MAX_SETTLE_MS = 1000;
const MAX_PERCENT = 5;

const NO_PAGES = { open: async () => [] };
const PAGES = { hasTarget: true, open: (cup) => many(ENTRANTS, () => openPage(cup)) };

/** Each measured round has one of these in turn, or no page. */
const AUDIENCES = {
  'public pages': PAGES,
  "entrants' pages, private and with style marks": {
    hasTarget: true,
    isPrivate: true,
    open: (cup) => Promise.all(cup.entrants.map(({ key }) => openPage(cup, key))),
  },
  'pages that also watch the round and load its replay': {
    open: PAGES.open,
    watch: ({ server, race }) => many(ENTRANTS, () => watchRace(server.url, { race, heartbeat: true, onChange() {} })),
  },
};
const AFTERWARDS = { 'no page': NO_PAGES, 'public pages': PAGES };

/** Resolves once the page shows the tournament, with `roundsShown` and `close`. */
function openPage({ server, id }, key) {
  return new Promise((opened) => {
    const page = {};
    function show({ standings }) {
      page.roundsShown = standings[0].rounds.length;
      opened(page);
    }
    const views = [{ route: 'GET /api/tournaments/:id', params: { id }, key }];
    page.close = followViews
      ? followViews(server.url, { views, onChange: ({ value }) => value && show(value[0]) }).close
      : poll(async () => show(await new Api(server.url).tournament(id, key)));
  });
}

/** As pages did before they were sent changes: a second after each answer. */
function poll(ask) {
  let isOpen = true;
  void (async () => {
    for (await sleep(1000 * Math.random()); isOpen; await sleep(1000)) await ask();
  })().catch((error) => {
    // A closed page's last request may find the tournament private.
    if (isOpen) throw error;
  });
  return () => {
    isOpen = false;
  };
}

/** Its breaks are long, so a round begins only when `playRound` starts it. */
async function openCup(server) {
  const names = Array.from({ length: ENTRANTS }, (_, number) => ({ name: `Entrant ${number}` }));
  const mazes = Array(ROUNDS).fill({ text: 'E   X\n', hidden: true });
  const opened = await server.api.openTournament(
    { name: 'Cup', entrants: names, mazes, breakSeconds: 3600 },
    ADMIN_KEY,
  );
  const { id, hostKey, entrants } = opened;
  const bots = await Promise.all(entrants.map(async ({ key }) => ({ key, ...(await plainWebSocket(server.url)) })));
  for (const { ask, key } of bots) ok(await ask('enter', { tournament: id, key }));
  const styleMarks = names.map(({ name }, number) => ({ name, style: number % 21 }));
  await server.api.markStyle(id, styleMarks, hostKey);
  const [{ race }] = await Promise.all([bots[0].pushed('called'), server.api.startTournament(id, hostKey)]);
  return { ...opened, server, bots, race, played: 0 };
}

/** Every bot wanders for a number of moves of its own, so that the marks have all their digits. */
async function playRound(cup, onStart) {
  const { server, bots, race, hostKey } = cup;
  const next = bots[0].pushed(++cup.played < ROUNDS ? 'called' : 'dismissed');
  await server.api.startRace(race, hostKey);
  await onStart?.();
  await Promise.all(
    bots.map(async ({ ask, key }, number) => {
      ok(await ask('join', { race, token: key }));
      ok(await ask('walk', { steps: `${'EW'.repeat((7 * number + 13 * cup.played) % 47)}EEEE` }));
      ok(await ask('exit'));
    }),
  );
  cup.race = (await next).race;
}

/** Waits out what the pages have set off, such as loading a replay, so that it counts for the round that caused it. */
async function untilQuiet(server) {
  const giveUpAt = performance.now() + MAX_SETTLE_MS;
  for (let usedMs = Infinity; usedMs > QUIET_MS / 10 && performance.now() < giveUpAt; ) {
    const before = await server.usage();
    await sleep(QUIET_MS);
    usedMs = ((await server.usage()).micros - before.micros) / 1000;
  }
}

/** The server's share of a core while `work` is done and the rest of a round's time passes. */
async function percentWith(cup, { open, watch, isPrivate = false }, work) {
  const { server, id, hostKey } = cup;
  await server.api.request('PATCH /api/tournaments/:id', {
    params: { id },
    body: { private: isPrivate },
    key: hostKey,
  });
  const pages = await open(cup);
  await untilQuiet(server);
  const [before, began] = [await server.usage(), performance.now()];
  await Promise.all([work(watch && (async () => pages.push(...(await watch(cup))))), sleep(ROUND_MS)]);
  while (pages.some(({ roundsShown }) => roundsShown < cup.played)) await sleep(20);
  await untilQuiet(server);
  const percent = ((await server.usage()).micros - before.micros) / (performance.now() - began) / 10;
  for (const page of pages) page.close();
  return percent;
}

/** Takes the audiences in turn, and gives a row for each. The first has no page, and its median is taken off the others. */
async function measure(when, audiences, cup, work) {
  const rows = Object.entries(audiences).map(([name, audience]) => ({ name, audience, percents: [] }));
  for (let repeat = 0; repeat < REPEATS; repeat++)
    for (const { audience, percents } of rows) percents.push(await percentWith(cup, audience, work));
  return rows.map(({ name, audience, percents }) => {
    const added = percents.map((percent) => percent - percentile(rows[0].percents, 50));
    const median = percentile(added, 50);
    return {
      [`${ENTRANTS} pages, ${ENTRANTS} entrants, ${ROUNDS} rounds`]: `${when}: ${name}`,
      'The server, of a core': `${range(percents, 1)}%`,
      'For the pages': audience === NO_PAGES ? '' : `${range(added, 1)}%`,
      Median:
        audience === NO_PAGES
          ? ''
          : audience.hasTarget
            ? against(median, MAX_PERCENT, '%', 1)
            : `${median.toFixed(1)}%`,
    };
  });
}

const whileRunning = { 'no page': NO_PAGES, ...Object.fromEntries(chooseCases(AUDIENCES, 15)) };
const server = await serve();
const cup = await openCup(server);
while (cup.played < ROUNDS - REPEATS * Object.keys(whileRunning).length) await playRound(cup);
const running = await measure(`a round every ${ROUND_MS / 1000} s`, whileRunning, cup, (onStart) =>
  playRound(cup, onStart),
);
printTable([...running, ...(await measure('finished', AFTERWARDS, cup, () => {}))]);
for (const bot of cup.bots) bot.close();
await server.stop();
process.exit();
