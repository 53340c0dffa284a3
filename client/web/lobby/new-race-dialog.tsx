import './new-race-dialog.css';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { HOUSE_BOTS } from '../../../shared/bots/index.ts';
import { MazePicker } from '../picker/maze-picker.tsx';
import type { PickedMaze } from '../picker/picked-maze.ts';
import { HUMAN_PACE_MS, openAndWatch, PACES, QUICK_RACE } from '../race/opening.ts';
import { Button } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { Checkbox, Form, NumberField, SelectField, TextField } from '../ui/fields.tsx';
import { FaultNotice } from '../ui/notice.tsx';
import { useAction } from '../ui/server.ts';

const FIRST_PLAN = { name: '', players: 2, minutes: 10, pace: '0', sealed: false, bots: QUICK_RACE.bots };

/** Asks for a maze too, unless it is given one. */
export function NewRaceDialog({ maze, onClose }: { maze?: PickedMaze; onClose: () => void }): JSX.Element {
  const [picked, setPicked] = useState(maze);
  const [plan, setPlan] = useState(FIRST_PLAN);
  const { name, players, minutes, pace, sealed, bots } = plan;
  const change = (part: Partial<typeof plan>): void => setPlan((before) => ({ ...before, ...part }));
  const open = useAction(({ source, title }: PickedMaze) =>
    openAndWatch({
      maze: source,
      name: name.trim() || (source.id && title),
      players,
      bots,
      seconds: 60 * minutes,
      pace: Number(pace),
      botPace: HUMAN_PACE_MS,
      sealed,
    }),
  );

  return (
    <Dialog title="New race" wide onClose={onClose}>
      <Form onSubmit={() => picked && open.run(picked)}>
        {!maze && <MazePicker onPick={setPicked} />}
        <div class="fields">
          <TextField label="Name" placeholder="Optional" value={name} onChange={(name) => change({ name })} />
          <NumberField label="Seats" min={0} value={players} onChange={(players) => change({ players })} />
          <NumberField label="Minutes" min={1} value={minutes} onChange={(minutes) => change({ minutes })} />
          <SelectField label="Pace" value={pace} options={PACES} onChange={(pace) => change({ pace })} />
        </div>
        <fieldset>
          <legend class="field-name">House bots, beside the seats</legend>
          <div class="row house-bots">
            {[...HOUSE_BOTS.keys()].map((bot) => (
              <Checkbox
                key={bot}
                value={bots.includes(bot)}
                onChange={(on) => change({ bots: on ? [...bots, bot] : bots.filter((other) => other !== bot) })}
              >
                {bot}
              </Checkbox>
            ))}
          </div>
        </fieldset>
        <FaultNotice fault={open.fault} />
        <div class="row spread">
          <Checkbox value={sealed} onChange={(sealed) => change({ sealed })}>
            Sealed <span class="muted small">Only the host sees the maze before the end.</span>
          </Checkbox>
          <Button type="submit" look="primary" disabled={!picked || open.busy}>
            Open the race
          </Button>
        </div>
      </Form>
    </Dialog>
  );
}
