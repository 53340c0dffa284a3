import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { DEFAULT_LIMITS } from '../../../../shared/protocol/limits.ts';
import type { NewTournament } from '../../../../shared/protocol/tournament-routes.ts';
import { MazePreview } from '../../board/board.tsx';
import { FIRST_SETTINGS } from '../../picker/generator-panel.tsx';
import { MazePicker } from '../../picker/maze-picker.tsx';
import type { PickedMaze } from '../../picker/picked-maze.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Checkbox, NumberField } from '../../ui/fields.tsx';
import { Icon } from '../../ui/icon.tsx';
import { countOf, formatSize } from '../../ui/wording.ts';

/** One maze, or several from one generator, each of which is a round. */
export interface Batch extends PickedMaze {
  readonly key: number;
  readonly count: number;
  readonly hidden: boolean;
}

const GENERATED = {
  source: { generate: FIRST_SETTINGS },
  title: `${FIRST_SETTINGS.algorithm}, ${formatSize(FIRST_SETTINGS)}`,
  count: 5,
};

export const FIRST_MAZES: readonly Batch[] = [
  { ...GENERATED, key: 0, hidden: false },
  { ...GENERATED, key: 1, hidden: true },
];

export function mazesOf(batches: readonly Batch[]): NewTournament['mazes'] {
  return batches.flatMap(({ source, hidden, count }) => Array.from({ length: count }, () => ({ ...source, hidden })));
}

interface MazeListProps {
  readonly batches: readonly Batch[];
  readonly onChange: (batches: readonly Batch[]) => void;
}

export function MazeList({ batches, onChange }: MazeListProps): JSX.Element {
  const [adding, setAdding] = useState(false);

  function add(picked: PickedMaze): void {
    const key = 1 + Math.max(0, ...batches.map((batch) => batch.key));
    // A maze from the library is there for anyone to see.
    onChange([
      ...batches,
      { ...picked, key, count: picked.source.generate ? GENERATED.count : 1, hidden: !picked.source.id },
    ]);
    setAdding(false);
  }

  return (
    <div class="card stack">
      <div class="row spread">
        <h2>Mazes</h2>
        <span class="muted small" role="status">
          {countOf(roundsIn(batches), 'round')}, {roundsIn(batches.filter(({ hidden }) => hidden))} hidden
        </span>
      </div>
      <ol class="batches">
        {batches.map((batch, place) => (
          <BatchRow
            key={batch.key}
            batch={batch}
            firstRound={1 + roundsIn(batches.slice(0, place))}
            onChange={(changed) => onChange(changed ? batches.with(place, changed) : batches.toSpliced(place, 1))}
          />
        ))}
      </ol>
      <div class="row">
        <Button icon="plus" onClick={() => setAdding(true)}>
          Add mazes
        </Button>
        <span class="muted small">
          Anyone can practise on a public maze. Of a hidden one, only its hash is published.
        </span>
      </div>
      {adding && <AddDialog onAdd={add} onClose={() => setAdding(false)} />}
    </div>
  );
}

function BatchRow(props: { batch: Batch; firstRound: number; onChange: (batch?: Batch) => void }): JSX.Element {
  const { batch, firstRound, onChange } = props;
  const { source, title, maze, count, hidden } = batch;
  const rounds = count > 1 ? `Rounds ${firstRound} to ${firstRound + count - 1}` : `Round ${firstRound}`;
  return (
    <li class="batch">
      {maze ? (
        <MazePreview maze={maze} label={`Preview of ${title}`} />
      ) : (
        <span class="unmade">
          <Icon name="repeat" />
        </span>
      )}
      <div class="batch-words">
        <strong>{title}</strong>
        <p class="muted small">
          {rounds}
          {source.generate && ' · generated from secret seeds'}
          {source.id && hidden && ' · anyone can find it in the library'}
        </p>
      </div>
      {source.generate && (
        <NumberField
          label="How many"
          min={1}
          max={DEFAULT_LIMITS.rounds}
          value={count}
          onChange={(count) => onChange({ ...batch, count })}
        />
      )}
      <Checkbox value={hidden} onChange={(hidden) => onChange({ ...batch, hidden })}>
        Hidden
      </Checkbox>
      <Button look="quiet" icon="trash" label={`Remove ${rounds.toLowerCase()}`} onClick={() => onChange()} />
    </li>
  );
}

function AddDialog({ onAdd, onClose }: { onAdd: (picked: PickedMaze) => void; onClose: () => void }): JSX.Element {
  const [picked, setPicked] = useState<PickedMaze>();

  /** Enter in a field would otherwise send the form around this dialog. */
  function addOnEnter(event: KeyboardEvent): void {
    if (event.key !== 'Enter' || !(event.target instanceof HTMLInputElement) || event.target.type === 'file') return;
    event.preventDefault();
    if (picked) onAdd(picked);
  }

  return (
    <Dialog title="Add mazes" wide onClose={onClose}>
      <fieldset aria-label="The maze to add" onKeyDown={addOnEnter}>
        <MazePicker first="generator" onPick={setPicked} />
      </fieldset>
      <Button look="primary" disabled={!picked} onClick={() => picked && onAdd(picked)}>
        Add to the tournament
      </Button>
    </Dialog>
  );
}

function roundsIn(batches: readonly Batch[]): number {
  return batches.reduce((rounds, { count }) => rounds + (count || 0), 0);
}
