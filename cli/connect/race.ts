import { setTimeout as sleep } from 'node:timers/promises';
import { unlessAborted } from '../../client/bridge/abort.ts';
import { type JoinOptions, type Ticket, takeSeat } from '../../client/sdk/join.ts';
import { RACE_ALGORITHM } from '../../shared/maze/generators/index.ts';
import { printable } from '../../shared/protocol/name.ts';
import { RefusedError } from '../../shared/protocol/refusal.ts';
import type { NewRace } from '../../shared/protocol/routes.ts';
import { describeStatus } from '../../shared/rules/outcome.ts';
import type { Standing } from '../../shared/rules/standings.ts';
import { EXIT } from '../exit.ts';
import { nameOf } from '../player-options.ts';
import { showRun } from '../run-report.ts';
import { askAny, isRefusal, playTicket, raceLink, reportOutages, type Visit } from './visit.ts';

/** Long enough for house bots to finish. People may take minutes, and the link shows how they did. */
const STANDINGS_WAIT_MS = 1500;
const STANDINGS_SHOWN = 10;

/** The server's own practice maze starts anywhere, and a mouse only in the south-west. */
const MOUSE_PRACTICE: NewRace = {
  maze: { generate: { algorithm: RACE_ALGORITHM, kind: 'thin', width: 16, height: 16, ends: 'micromouse' } },
  bots: ['dfs', 'flood-fill'],
};

/** Plays one race: without `race`, a practice race. Returns the exit status. */
export async function playRace(visit: Visit, wanted: JoinOptions): Promise<number> {
  const ticket = await unlessAborted(sitDown(visit, wanted), visit.signal);
  console.log(`Racing as ${printable(ticket.name)}. Watch at ${raceLink(visit, printable(ticket.race))}`);
  const waiting = setTimeout(() => console.error('Waiting for the race to start…'), 500);
  const stopWaiting = (): void => clearTimeout(waiting);
  ticket.started.then(stopWaiting, stopWaiting);
  try {
    const { seat, played } = await playTicket(
      { ...visit, withheld: [...(visit.withheld ?? []), ticket.token] },
      ticket,
    );
    showRun(seat, played);
    await showStandings(ticket);
    return played.outcome.status === 'finished' ? EXIT.done : EXIT.unsuccessful;
  } catch (error) {
    if (error instanceof RefusedError) console.error(`mazerace: ${printable(error.message)}`);
    else if (!visit.signal.aborted) throw error;
    if (visit.signal.aborted || isRefusal(error, 'unavailable')) {
      console.error(printable(`Your seat is kept. To go on, add: --race ${ticket.race} --token=${ticket.token}`));
    }
    return EXIT.unsuccessful;
  } finally {
    ticket.close();
  }
}

async function sitDown({ servers, player }: Visit, wanted: JoinOptions): Promise<Ticket> {
  const isMouse = player.kind === 'command' && player.protocol === 'mms';
  const race = wanted.race ?? (isMouse ? (await askAny(servers, (api) => api.openRace(MOUSE_PRACTICE))).id : undefined);
  const mayChooseName = wanted.name === undefined && wanted.token === undefined;
  // A whole class follows the same page, and so arrives with the same name.
  for (let number = 1; ; number++) {
    const name = mayChooseName ? `${nameOf(player)} ${number > 1 ? number : ''}`.trim() : wanted.name;
    try {
      return await takeSeat(servers, { ...wanted, race, name, onLink: reportOutages() });
    } catch (error) {
      if (!mayChooseName || !isRefusal(error, 'name_taken')) throw error;
    }
  }
}

async function showStandings(ticket: Ticket): Promise<void> {
  const late = sleep(STANDINGS_WAIT_MS, undefined, { ref: false });
  const finish = await Promise.race([ticket.finished.catch(() => undefined), late]);
  const shown = finish?.standings.filter(({ seat }, place) => place < STANDINGS_SHOWN || seat === ticket.seat) ?? [];
  for (const standing of shown) console.log(standingLine(standing, standing.seat === ticket.seat));
}

function standingLine({ rank, name, status, moves, pathLength, marks }: Standing, isOwn: boolean): string {
  const result =
    status === 'finished' ? `${moves} moves, path ${pathLength}, ${marks?.toFixed(1)} marks` : describeStatus(status);
  return printable(`${String(rank ?? '-').padStart(3)}  ${name}${isOwn ? ' (you)' : ''}: ${result}`);
}
