import './entrant.css';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { TournamentView } from '../../../../shared/protocol/tournament-routes.ts';
import { idInPath } from '../../race/paths.ts';
import { Button, LinkButton } from '../../ui/button.tsx';
import { Copyable } from '../../ui/copyable.tsx';
import { Loading } from '../../ui/notice.tsx';
import { mount } from '../../ui/page.tsx';
import { useAnswer } from '../../ui/server.ts';
import { recall, remember } from '../../ui/storage.ts';
import { Heading } from '../heading.tsx';
import { KeyForm } from '../key-form.tsx';
import { entrantCommand, entrantPath, tournamentPath } from '../paths.ts';
import { TournamentPage } from '../tournament-page.tsx';
import { Farewell, InPerson } from './in-person.tsx';
import { nameOfKey } from './use-entry.ts';

function Entrant({ tournament }: { readonly tournament: TournamentView }): JSX.Element {
  const { id } = tournament;
  const [key] = useState(() => findKey(id));
  const [playingKey, setPlayingKey] = useState(() => recall(`plays:${id}`));
  const { value: name, fault } = useAnswer(async () => key && nameOfKey(id, key), [key]);

  function choose(inPerson: string): void {
    remember(`plays:${id}`, inPerson);
    setPlayingKey(inPerson);
  }

  function tryKey(typed: string): void {
    history.replaceState(null, '', entrantPath(id, typed));
    location.reload();
  }

  const playing = key && name && playingKey === key && tournament.status !== 'finished';
  return (
    <>
      <Heading tournament={tournament}>
        {playing && <bdi class="tag own-name">{name}</bdi>}
        {playing && (
          <Button look="quiet" onClick={() => choose('')}>
            Stop playing here
          </Button>
        )}
      </Heading>
      {!key || fault ? (
        <KeyForm id={id} label="Your key" fault={fault} onKey={tryKey}>
          Each entrant gets a key, and a link that holds it, from the organiser.
        </KeyForm>
      ) : !name ? (
        <Loading />
      ) : tournament.status === 'finished' ? (
        <Farewell tournament={tournament} name={name} />
      ) : playing ? (
        <InPerson tournament={tournament} name={name} entrantKey={key} />
      ) : (
        <Welcome id={id} name={name} entrantKey={key} onPlay={() => choose(key)} />
      )}
    </>
  );
}

/** A seat goes to its newest connection, so merely opening the link must not take it from the entrant's own bot. */
function Welcome(props: { id: string; name: string; entrantKey: string; onPlay: () => void }): JSX.Element {
  return (
    <div class="welcome card stack">
      <h2>
        Welcome, <bdi>{props.name}</bdi>
      </h2>
      <p class="muted">
        Each round is one maze, in the fog. Few moves and a short path earn the marks; speed does not.
      </p>
      <div class="row">
        <Button look="primary" large icon="play" onClick={props.onPlay}>
          Play in this browser
        </Button>
        <LinkButton large icon="eye" href={tournamentPath(props.id)}>
          Watch
        </LinkButton>
      </div>
      <Copyable label="Or let your bot play, in your place" text={entrantCommand(props.id, props.entrantKey)} />
    </div>
  );
}

/** The link's key stays in the address, which makes it a bookmark. The browser keeps it too, for the way back from watching. */
function findKey(id: string): string | undefined {
  const linked = new URLSearchParams(location.hash.slice(1)).get('key');
  if (linked) remember(`entrant:${id}`, linked);
  return linked ?? recall(`entrant:${id}`);
}

// Another entrant's link differs only in its fragment, which loads no new page by itself.
addEventListener('hashchange', () => location.reload());

mount(
  <TournamentPage id={idInPath()} layout="stage">
    {(tournament) => <Entrant tournament={tournament} />}
  </TournamentPage>,
);
