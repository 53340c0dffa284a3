import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { NewRaceDialog } from '../lobby/new-race-dialog.tsx';
import type { PickedMaze } from '../picker/picked-maze.ts';
import { openAndPlay, QUICK_RACE } from '../race/opening.ts';
import { Button } from '../ui/button.tsx';
import { FaultNotice } from '../ui/notice.tsx';
import { useAction } from '../ui/server.ts';
import { recall } from '../ui/storage.ts';
import { useBench } from './bench.ts';
import type { Draft } from './draft.ts';

const TITLE = 'Workshop maze';

export function RaceButtons({ draft, solvable }: { readonly draft: Draft; readonly solvable: boolean }): JSX.Element {
  const bench = useBench();
  const [planned, setPlanned] = useState<PickedMaze>();
  const race = useAction(async (withOthers: boolean) => {
    const source = { text: await bench.run('write', draft, 'json') };
    if (withOthers) setPlanned({ source, title: TITLE });
    else await openAndPlay({ ...QUICK_RACE, name: TITLE, maze: source }, recall('name') ?? 'Guest');
  });
  return (
    <>
      <FaultNotice fault={race.fault} />
      <div class="fields pairs">
        <Button look="primary" icon="flag" disabled={!solvable} onClick={() => race.run(false)}>
          Race on it
        </Button>
        <Button icon="link" disabled={!solvable} onClick={() => race.run(true)}>
          Invite others
        </Button>
      </div>
      {planned && <NewRaceDialog maze={planned} onClose={() => setPlanned(undefined)} />}
    </>
  );
}
