import './tournament.css';
import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { TournamentView } from '../../../shared/protocol/tournament-routes.ts';
import { LinkButton } from '../ui/button.tsx';
import { DeadEnd, Loading, ReconnectingNotice } from '../ui/notice.tsx';
import { Page, useTitle } from '../ui/page.tsx';
import { api, useAnswer } from '../ui/server.ts';

const REFRESH_MS = 1000;

interface TournamentPageProps {
  readonly id: string;
  readonly layout?: Parameters<typeof Page>[0]['layout'];
  readonly children: (tournament: TournamentView, refresh: () => void) => ComponentChildren;
}

/** Keeps a tournament fresh for a page. If the server goes, the last that it said stays up until it is back. */
export function TournamentPage({ id, layout, children }: TournamentPageProps): JSX.Element {
  const [refreshes, setRefreshes] = useState(0);
  const { value: tournament, fault } = useAnswer(() => api.tournament(id), [refreshes], REFRESH_MS);
  useTitle(tournament?.name);
  if (fault && (!tournament || fault.code === 'unknown_tournament')) {
    return (
      <Page>
        <DeadEnd fault={fault}>
          <LinkButton href="/tournaments">All tournaments</LinkButton>
        </DeadEnd>
      </Page>
    );
  }
  return (
    <Page layout={layout}>
      {fault && <ReconnectingNotice>The tournament goes on by itself once it is back.</ReconnectingNotice>}
      {tournament ? children(tournament, () => setRefreshes((count) => count + 1)) : <Loading />}
    </Page>
  );
}
