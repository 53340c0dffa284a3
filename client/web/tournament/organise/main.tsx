import './organise.css';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { TournamentView } from '../../../../shared/protocol/tournament-routes.ts';
import { idInPath } from '../../race/paths.ts';
import { Loading } from '../../ui/notice.tsx';
import { mount } from '../../ui/page.tsx';
import { findHostKey } from '../../ui/storage.ts';
import { recallEntrantKeys } from '../entrant-keys.ts';
import { Heading } from '../heading.tsx';
import { useHostKey } from '../host-key.ts';
import { KeyForm } from '../key-form.tsx';
import { organisePath } from '../paths.ts';
import { Rounds } from '../rounds.tsx';
import { TournamentPage } from '../tournament-page.tsx';
import { Controls } from './controls.tsx';
import { Entrants } from './entrants.tsx';
import { Handouts } from './handouts.tsx';
import { Slips } from './slips.tsx';

function Organiser(props: { tournament: TournamentView; givenKey?: string; refresh: () => void }): JSX.Element {
  const { tournament, givenKey, refresh } = props;
  const { id, entrants } = tournament;
  const { key: hostKey, fault } = useHostKey(id, givenKey);
  const keys = useMemo(
    () => recallEntrantKeys(id)?.filter(({ name }) => entrants.some((entrant) => entrant.name === name)),
    [entrants.length],
  );

  if (!givenKey || fault) {
    return (
      <>
        <Heading tournament={tournament} />
        <KeyForm id={id} label="Host's key" fault={fault} onKey={(key) => location.assign(organisePath(id, key))}>
          This page is the organiser's. Its key is kept in the browser that made the tournament, and is part of the
          organiser's link there.
        </KeyForm>
      </>
    );
  }
  if (!hostKey) return <Loading />;
  if (keys && new URLSearchParams(location.search).has('slips'))
    return <Slips id={id} title={tournament.name} keys={keys} />;
  const desk = { tournament, hostKey, keys, refresh };
  return (
    <>
      <Controls {...desk} />
      <Handouts {...desk} />
      <Entrants {...desk} />
      <Rounds tournament={tournament} hostKey={hostKey} />
    </>
  );
}

const id = idInPath();
const givenKey = findHostKey(id);

// A link that differs only in its key loads no new page by itself.
addEventListener('hashchange', () => location.reload());

mount(
  <TournamentPage id={id}>
    {(tournament, refresh) => <Organiser tournament={tournament} givenKey={givenKey} refresh={refresh} />}
  </TournamentPage>,
);
