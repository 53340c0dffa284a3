import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { idInPath, playPath, watchPath } from '../race/paths.ts';
import { RaceHeading } from '../race/race-heading.tsx';
import { Button, LinkButton } from '../ui/button.tsx';
import { Form, TextField } from '../ui/fields.tsx';
import { DeadEnd, type Fault, FaultNotice, Loading, Notice } from '../ui/notice.tsx';
import { mount, Page } from '../ui/page.tsx';
import { api, useAnswer } from '../ui/server.ts';
import { findHostKey, recall, remember } from '../ui/storage.ts';
import { PlayScreen } from './play-screen.tsx';

function PlayPage({ race, hostKey }: { readonly race: string; readonly hostKey?: string }): JSX.Element {
  const [name, setName] = useState(() => new URLSearchParams(location.search).get('name') ?? '');
  const [fault, setFault] = useState<Fault>();

  function join(chosen: string): void {
    remember('name', chosen);
    // The name in the address is what lets a reload go straight back to the seat.
    history.replaceState(null, '', playPath(race, chosen));
    setName(chosen);
    setFault(undefined);
  }

  return (
    <Page layout="stage">
      {name && !fault ? (
        <PlayScreen race={race} name={name} hostKey={hostKey} onBadName={setFault} />
      ) : (
        <Door race={race} first={name || (recall('name') ?? '')} fault={fault} onJoin={join} />
      )}
    </Page>
  );
}

interface DoorProps {
  readonly race: string;
  readonly first: string;
  readonly fault: Fault | undefined;
  readonly onJoin: (name: string) => void;
}

function Door({ race: id, first, fault, onJoin }: DoorProps): JSX.Element {
  const [name, setName] = useState(first);
  const { value: race, fault: lost } = useAnswer(() => api.race(id), [id]);
  const door = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => door.current?.querySelector('input')?.select(), [race]);
  if (!race) return lost ? <DeadEnd fault={lost} /> : <Loading />;
  return (
    <div ref={door} class="door card stack">
      <RaceHeading race={race} level={1} />
      <Form onSubmit={() => onJoin(name)}>
        <TextField label="Your name" required value={name} onChange={setName} />
        <FaultNotice fault={fault} />
        {race.status !== 'waiting' && (
          <Notice>This race has started. Only those who have a seat can go back to it.</Notice>
        )}
        <div class="row">
          <Button type="submit" look="primary" icon="play">
            {race.status === 'waiting' ? 'Take a seat' : 'Back to your seat'}
          </Button>
          <LinkButton icon="eye" href={watchPath(id)}>
            Just watch
          </LinkButton>
        </div>
      </Form>
    </div>
  );
}

mount(<PlayPage race={idInPath()} hostKey={findHostKey(idInPath())} />);
