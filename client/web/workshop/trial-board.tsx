import '../replay/theatre.css';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Board } from '../board/board.tsx';
import { Transport } from '../replay/transport.tsx';
import { useEveryMove } from '../replay/use-every-move.ts';
import { Button } from '../ui/button.tsx';
import { useKeys } from '../ui/keys.ts';
import type { Trial } from './trial.ts';

export function TrialBoard({ trial, onClose }: { readonly trial: Trial; readonly onClose: () => void }): JSX.Element {
  const [fog, setFog] = useState(true);
  const { name, summary, timeline, unit } = trial;
  useKeys({ Escape: onClose });
  return (
    <>
      <div class="row spread">
        <p role="status">
          <strong>{name}</strong> <span class="muted">{summary}</span>
        </p>
        <div class="row">
          {unit === 'Move' && (
            <Button icon="fog" pressed={fog} onClick={() => setFog(!fog)}>
              Its fog
            </Button>
          )}
          <Button icon="pencil" onClick={onClose}>
            Back to drawing
          </Button>
        </div>
      </div>
      <Playing trial={trial} fog={fog} />
      <div class="controls card">
        <Transport timeline={timeline} unit={unit} />
      </div>
    </>
  );
}

function Playing({ trial, fog }: { readonly trial: Trial; readonly fog: boolean }): JSX.Element {
  useEveryMove(trial.timeline);
  return <Board scene={(elapsedMs) => trial.scene(elapsedMs, fog)} label={`${trial.name} in your maze`} />;
}
