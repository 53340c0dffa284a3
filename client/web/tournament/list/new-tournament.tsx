import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { DEFAULT_LIMITS } from '../../../../shared/protocol/limits.ts';
import { orThrow } from '../../../../shared/protocol/refusal.ts';
import { DEFAULT_WEIGHTS } from '../../../../shared/rules/marks.ts';
import { parseRoster, type Roster } from '../../../../shared/rules/roster.ts';
import { PACES } from '../../race/opening.ts';
import { Button, LinkButton } from '../../ui/button.tsx';
import { Form, NumberField, SelectField, TextField } from '../../ui/fields.tsx';
import { LocalOnlyNotice } from '../../ui/local-only-notice.tsx';
import { FaultNotice } from '../../ui/notice.tsx';
import { useTitle } from '../../ui/page.tsx';
import { api, useAction } from '../../ui/server.ts';
import { countOf } from '../../ui/wording.ts';
import { rememberEntrantKeys } from '../entrant-keys.ts';
import { downloadKeys } from '../key-sheet.ts';
import { organisePath } from '../paths.ts';
import { SheetField } from '../sheet-field.tsx';
import { FIRST_MAZES, MazeList, mazesOf } from './maze-list.tsx';

/** How many entrants it takes is the server's to say. */
const ROSTER_LIMITS = { ...DEFAULT_LIMITS, seats: Number.POSITIVE_INFINITY };
const NAMES_SHOWN = 3;

const FIRST_PLAN = { name: '', adminKey: '', seconds: 120, breakSeconds: 20, pace: '0', ...DEFAULT_WEIGHTS };

export function NewTournament(): JSX.Element {
  const [plan, setPlan] = useState(FIRST_PLAN);
  const [rosterText, setRosterText] = useState('');
  const [batches, setBatches] = useState(FIRST_MAZES);
  const roster = useMemo(() => parseRoster(rosterText, ROSTER_LIMITS), [rosterText]);
  const { name, adminKey, seconds, breakSeconds, pace, moves, path, style } = plan;
  const field = <K extends keyof typeof plan>(part: K) => ({
    value: plan[part],
    onChange: (value: (typeof plan)[K]) => setPlan((before) => ({ ...before, [part]: value })),
  });
  useTitle('New tournament');

  const create = useAction(async () => {
    const entrants = orThrow(roster).entrants.map((entrant) => ({ name: entrant.name }));
    const rules = { seconds, breakSeconds, pace: Number(pace), weights: { moves, path, style } };
    const opened = await api.openTournament({ name, entrants, mazes: mazesOf(batches), ...rules }, adminKey.trim());
    // This is the keys' only showing, so a browser that will not keep them must hand them over now.
    if (!rememberEntrantKeys(opened)) downloadKeys(opened.id, opened.entrants);
    location.assign(organisePath(opened.id, opened.hostKey));
  });

  return (
    <Form class="new-tournament stack" onSubmit={create.run}>
      <h1>New tournament</h1>
      <LocalOnlyNotice />
      <div class="card stack">
        <TextField label="Name" placeholder="Spring assignment" required {...field('name')} />
        <SheetField
          label="Roster"
          placeholder='One name a line, or cells from a spreadsheet with a column headed "name"'
          text={rosterText}
          onChange={setRosterText}
          reading={roster}
          describe={describeRoster}
        />
      </div>
      <MazeList batches={batches} onChange={setBatches} />
      <div class="card stack">
        <h2>Times and marks</h2>
        <div class="fields threes">
          <NumberField label="Seconds a round" min={1} {...field('seconds')} />
          <NumberField label="Seconds between rounds" min={0} max={3600} {...field('breakSeconds')} />
          <SelectField label="Pace" options={PACES} {...field('pace')} />
          <NumberField label="Weight of moves" min={0} {...field('moves')} />
          <NumberField label="Weight of the path" min={0} {...field('path')} />
          <NumberField label="Weight of style" min={0} {...field('style')} />
        </div>
        <p class="muted small">
          A round ends early once everybody is done, and its replay plays in the break. A pace lets a room follow the
          bots live. Style counts only once you give a style mark.
        </p>
      </div>
      <div class="card stack">
        <TextField label="Admin key" type="password" required {...field('adminKey')} />
        <p class="muted small">
          It is <code>MAZERACE_ADMIN_KEY</code>, or was shown when the server first started.
        </p>
        <FaultNotice fault={create.fault} />
        <div class="row">
          <Button type="submit" look="primary" large disabled={create.busy}>
            {create.busy ? 'Making the mazes…' : 'Create the tournament'}
          </Button>
          <LinkButton look="quiet" large href="/tournaments">
            Cancel
          </LinkButton>
        </div>
      </div>
    </Form>
  );
}

function describeRoster({ entrants, otherColumns }: Roster): string {
  const names = entrants.slice(0, NAMES_SHOWN).map(({ name }) => `"${name}"`);
  const listed = `${countOf(entrants.length, 'entrant')}: ${names.join(', ')}${entrants.length > NAMES_SHOWN ? '…' : '.'}`;
  return otherColumns.length > 0 ? `${listed} Not used: ${otherColumns.join(', ')}.` : listed;
}
