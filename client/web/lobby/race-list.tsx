import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Lobby, LobbyRace } from '../../../shared/protocol/routes.ts';
import type { RaceStatus } from '../../../shared/rules/outcome.ts';
import { playPath, watchPath } from '../race/paths.ts';
import { StatusTag, titleOf } from '../race/race-heading.tsx';
import { Button, LinkButton } from '../ui/button.tsx';
import { type Answer, api, useAnswer } from '../ui/server.ts';
import { countOf, formatAge, formatSize } from '../ui/wording.ts';

const REFRESH_MS = 3000;
const RACES_A_PAGE = 6;

interface Races extends Answer<Lobby[]> {
  readonly showMore: () => void;
}

/** The newest races of each status, kept fresh. */
export function useRaces(statuses: readonly RaceStatus[]): Races {
  const [pages, setPages] = useState(1);
  const ask = (): Promise<Lobby[]> => Promise.all(statuses.map((status) => newest(status, pages * RACES_A_PAGE)));
  return { ...useAnswer(ask, [pages], REFRESH_MS), showMore: () => setPages(pages + 1) };
}

async function newest(status: RaceStatus, count: number, before?: number): Promise<Lobby> {
  const page = await api.lobby({ status, before, limit: Math.min(count, 100) });
  if (page.races.length >= count || page.next === null) return page;
  const rest = await newest(status, count - page.races.length, page.next);
  return { races: [...page.races, ...rest.races], next: rest.next };
}

/** `children` stand in for an empty list. */
export function RaceList({ races, children }: { races: Races; children: ComponentChildren }): JSX.Element {
  const listed = races.value?.flatMap((lobby) => lobby.races);
  if (!listed?.length) return <p class="no-races muted">{listed && children}</p>;
  return (
    <>
      <ul class="race-list">
        {listed.map((race) => (
          <RaceRow key={`${race.status} ${race.id}`} race={race} />
        ))}
      </ul>
      {races.value?.some(({ next }) => next !== null) && <Button onClick={races.showMore}>Show more</Button>}
    </>
  );
}

function RaceRow({ race }: { readonly race: LobbyRace }): JSX.Element {
  const { id, status, joined, players, bots, leader } = race;
  const facts = [
    race.name && formatSize(race),
    status === 'waiting' ? `${joined} of ${countOf(players, 'seat')} taken` : countOf(joined + bots, 'racer'),
    race.sealed && status !== 'finished' && 'sealed',
    formatAge(Date.now() - race.createdAt),
  ];
  return (
    <li>
      <div>
        <a href={watchPath(id)}>{titleOf(race)}</a>
        <p class="muted small">{facts.filter(Boolean).join(' · ')}</p>
      </div>
      {status === 'finished' ? (
        <p class="winner small">
          <bdi>{leader?.name}</bdi>
          <span class="muted">{leader ? `won in ${countOf(leader.moves, 'move')}` : 'Nobody finished'}</span>
        </p>
      ) : (
        <StatusTag status={status} />
      )}
      {status === 'waiting' && !race.tournament && !race.ladder && <LinkButton href={playPath(id)}>Join</LinkButton>}
    </li>
  );
}
