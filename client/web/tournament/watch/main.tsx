import './watch.css';
import type { JSX } from 'preact';
import type { TournamentView } from '../../../../shared/protocol/tournament-routes.ts';
import { idInPath } from '../../race/paths.ts';
import { LinkButton } from '../../ui/button.tsx';
import { useKeys } from '../../ui/keys.ts';
import { FaultNotice } from '../../ui/notice.tsx';
import { mount } from '../../ui/page.tsx';
import { findHostKey } from '../../ui/storage.ts';
import { Heading } from '../heading.tsx';
import { useHostKey } from '../host-key.ts';
import { OverallStandings } from '../overall-standings.tsx';
import { entrantPath, organisePath, screenPath } from '../paths.ts';
import { latestRound } from '../progress.ts';
import { Rounds } from '../rounds.tsx';
import { TournamentPage } from '../tournament-page.tsx';
import { Feature } from './feature.tsx';

interface ScreenProps {
  readonly tournament: TournamentView;
  readonly givenKey: string | undefined;
  readonly projector: boolean;
  readonly live: boolean;
}

function Screen({ tournament, givenKey, projector, live }: ScreenProps): JSX.Element {
  const { id, status } = tournament;
  const host = useHostKey(id, givenKey);
  const hostKey = live ? host.key : undefined;
  const smallScreen = screenPath(id, { projector: false, live });
  useKeys(projector ? { Escape: () => location.assign(smallScreen) } : {});
  return (
    <>
      <Heading tournament={tournament}>
        {projector ? (
          <RoundMarks tournament={tournament} />
        ) : (
          <>
            {host.key && status !== 'finished' && (
              <LinkButton icon={live ? 'lock' : 'eye'} href={screenPath(id, { projector, live: !live })}>
                {live ? 'Hide live rounds' : 'Show rounds live'}
              </LinkButton>
            )}
            {host.key && <LinkButton href={organisePath(id)}>Organise</LinkButton>}
            {!host.key && status !== 'finished' && (
              <LinkButton icon="key" href={entrantPath(id)}>
                I am an entrant
              </LinkButton>
            )}
            <LinkButton icon="projector" href={screenPath(id, { projector: true, live })}>
              Big screen
            </LinkButton>
          </>
        )}
      </Heading>
      <FaultNotice fault={host.fault && { ...host.fault, message: `${host.fault.message} Rounds stay sealed here.` }} />
      <div class="tournament-floor">
        <OverallStandings tournament={tournament} handsFree={projector} />
        <div class="tournament-feature stack">
          <Feature tournament={tournament} hostKey={hostKey} projector={projector} />
        </div>
      </div>
      {projector ? (
        <>
          <RoundProof tournament={tournament} />
          <a class="leave-projector button" href={smallScreen}>
            Leave the big screen
          </a>
        </>
      ) : (
        <Rounds tournament={tournament} hostKey={hostKey} />
      )}
    </>
  );
}

/** The big screen has no room for every round's hash and salt, so it shows those of the round that it is showing. */
function RoundProof({ tournament }: { readonly tournament: TournamentView }): JSX.Element | null {
  const round = latestRound(tournament);
  if (!round) return null;
  const { number, hash, salt } = round;
  return (
    <p class="round-proof muted small">
      Round {number} has a {hash ? 'hidden' : 'public'} maze.
      {hash && (
        <span>
          Hash <code>{hash}</code>
        </span>
      )}
      {salt && (
        <span>
          Salt <code>{salt}</code>
        </span>
      )}
    </p>
  );
}

/** How far the event has come, at a glance. The heading says the same in words. */
function RoundMarks({ tournament }: { readonly tournament: TournamentView }): JSX.Element {
  return (
    <div class="round-marks" aria-hidden="true">
      {tournament.rounds.map(({ number, status }) => (
        <span key={number} class={status ?? undefined} />
      ))}
    </div>
  );
}

const id = idInPath();
const query = new URLSearchParams(location.search);
const looks = { projector: query.has('projector'), live: query.has('live'), givenKey: findHostKey(id) };

mount(
  <TournamentPage id={id} layout={looks.projector ? 'projector' : 'stage'}>
    {(tournament) => <Screen tournament={tournament} {...looks} />}
  </TournamentPage>,
);
