import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { HOUSE_BOTS } from '../../../shared/bots/index.ts';
import { SOLVERS } from '../../../shared/maze/solvers/index.ts';
import { Icon } from '../ui/icon.tsx';
import { type Fault, FaultNotice } from '../ui/notice.tsx';
import { faultOf } from '../ui/server.ts';
import { prefersStillness } from '../ui/theme.ts';
import { useBench } from './bench.ts';
import type { Draft } from './draft.ts';
import { runTrial, type Trial } from './trial.ts';

const SHOW_SECONDS = 15;

const GROUPS = [
  { heading: 'Solvers', advice: 'They see the whole maze.', names: [...SOLVERS.keys()] },
  { heading: 'House bots', advice: 'They race in the fog.', names: [...HOUSE_BOTS.keys()] },
];

interface TryPanelProps {
  readonly draft: Draft;
  readonly shown: Trial | undefined;
  readonly onTrial: (trial: Trial) => void;
}

export function TryPanel({ draft, shown, onTrial }: TryPanelProps): JSX.Element {
  const bench = useBench();
  const [summaries, setSummaries] = useState<Readonly<Record<string, string>>>({});
  const [state, setState] = useState<{ working?: string; fault?: Fault }>({});
  useEffect(() => {
    bench.drop();
    setSummaries({});
    setState({});
  }, [draft]);

  async function start(name: string): Promise<void> {
    setState({ working: name });
    const trial = await runTrial(bench, draft, name);
    setState({});
    setSummaries((before) => ({ ...before, [name]: trial.summary }));
    trial.timeline.showSeconds = SHOW_SECONDS;
    if (prefersStillness()) trial.timeline.seek(trial.timeline.length);
    else trial.timeline.play();
    onTrial(trial);
  }

  return (
    <>
      <FaultNotice fault={state.fault} />
      {GROUPS.map(({ heading, advice, names }) => (
        <section key={heading} class="triers" aria-label={heading}>
          <div class="row spread">
            <h2>{heading}</h2>
            <span class="muted small">{advice}</span>
          </div>
          {names.map((name) => (
            <button
              key={name}
              type="button"
              class="trier button quiet"
              title={SOLVERS.get(name)?.summary}
              aria-pressed={name === shown?.name}
              onClick={() => start(name).catch((error) => setState({ fault: faultOf(error) }))}
            >
              <Icon name="play" />
              {name} <span class="muted small">{state.working === name ? 'Working…' : summaries[name]}</span>
            </button>
          ))}
        </section>
      ))}
    </>
  );
}
