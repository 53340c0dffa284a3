import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { download } from '../../ui/download.ts';
import { FaultNotice } from '../../ui/notice.tsx';
import { api, useAction } from '../../ui/server.ts';
import { countOf, formatClock } from '../../ui/wording.ts';
import { Heading } from '../heading.tsx';
import type { Desk } from './desk.ts';

export function Controls({ tournament, hostKey, refresh }: Desk): JSX.Element {
  const { id, status, entrants, seconds } = tournament;
  const [doubting, setDoubting] = useState(false);
  const absent = entrants.filter(({ present }) => !present).length;
  const action = useAction((act: () => Promise<unknown>) => act().then(refresh));
  const saveGrades = async (): Promise<void> => download('grades.csv', await api.grades(id, hostKey));

  function start(): void {
    setDoubting(false);
    action.run(() => api.startTournament(id, hostKey));
  }

  return (
    <>
      <Heading tournament={tournament}>
        <Button
          look={status === 'finished' ? 'primary' : undefined}
          icon="download"
          onClick={() => action.run(saveGrades)}
        >
          Download the grades
        </Button>
        {status === 'running' && (
          <Button icon="pause" onClick={() => action.run(() => api.pauseTournament(id, hostKey))}>
            Pause
          </Button>
        )}
        {(status === 'waiting' || status === 'paused') && (
          <Button
            look="primary"
            icon="play"
            onClick={status === 'waiting' && absent > 0 ? () => setDoubting(true) : start}
          >
            {status === 'waiting' ? 'Start' : 'Resume'}
          </Button>
        )}
      </Heading>
      <FaultNotice fault={action.fault} />
      {doubting && (
        <Dialog title={`Start without ${countOf(absent, 'entrant')}?`} onClose={() => setDoubting(false)}>
          <p>
            A latecomer joins the round that is on, and gets 0 for each round missed. The first round waits for them
            until its time of {formatClock(seconds)} is up; later rounds do not.
          </p>
          <div class="row">
            <Button look="primary" onClick={start}>
              Start anyway
            </Button>
            <Button onClick={() => setDoubting(false)}>Wait</Button>
          </div>
        </Dialog>
      )}
    </>
  );
}
