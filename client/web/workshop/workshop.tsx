import '../race/race.css';
import './workshop.css';
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { Segments } from '../ui/fields.tsx';
import { Notice } from '../ui/notice.tsx';
import { Page } from '../ui/page.tsx';
import type { Draft } from './draft.ts';
import { DrawingBoard } from './drawing-board.tsx';
import { ExportPanel } from './export-panel.tsx';
import { type History, record } from './history.ts';
import { MakePanel } from './make-panel.tsx';
import { OpenPanel } from './open-panel.tsx';
import { RaceButtons } from './race-buttons.tsx';
import type { Shelf } from './shelf.ts';
import { Toolbar, ToolHelp } from './toolbar.tsx';
import type { Tool } from './tools.ts';
import type { Trial } from './trial.ts';
import { TrialBoard } from './trial-board.tsx';
import { TryPanel } from './try-panel.tsx';
import { useCheck, VerdictLine, verdictScene } from './verdict.tsx';

const PANELS = (['Make', 'Open', 'Try', 'Export'] as const).map((name) => [name, name] as const);

export function Workshop({ first, shelf }: { readonly first: Draft; readonly shelf?: Shelf }): JSX.Element {
  const [history, setHistory] = useState<History>({ past: [], draft: first, undone: [] });
  const [sketch, setSketch] = useState<Draft>();
  const [tool, setTool] = useState<Tool>('wall');
  const [panel, setPanel] = useState<(typeof PANELS)[number][0]>('Make');
  const [trial, setTrial] = useState<Trial>();
  const stage = useRef<HTMLDivElement>(null);
  const { draft } = history;
  const isKept = useKeeping(shelf, draft);
  const check = useCheck(sketch ?? draft);
  const marks = useMemo(() => verdictScene(check?.verdict), [check?.verdict]);

  function edit(edited: Draft): void {
    setHistory((before) => record(before, edited));
    setSketch(undefined);
  }

  /** On a phone the panels are below the board, which must come back into view to show what they did. */
  function show(next: Trial | undefined): void {
    setTrial(next);
    stage.current?.scrollIntoView({ block: 'nearest' });
  }

  function replace(fresh: Draft): void {
    edit(fresh);
    show(undefined);
  }

  return (
    <Page layout="stage">
      <h1 class="for-readers">Maze workshop</h1>
      {!isKept && <Notice tone="warning">This browser is not keeping your drawing. Export it before you leave.</Notice>}
      <div class="arena workshop">
        <div ref={stage} class="arena-stage stack">
          {trial ? (
            <TrialBoard trial={trial} onClose={() => setTrial(undefined)} />
          ) : (
            <>
              <Toolbar tool={tool} onTool={setTool} history={history} onTravel={setHistory} />
              <DrawingBoard draft={sketch ?? draft} tool={tool} marks={marks} onSketch={setSketch} onEdit={edit} />
              <ToolHelp tool={tool} kind={draft.kind} />
            </>
          )}
        </div>
        <div class="arena-panel card stack">
          <VerdictLine draft={draft} check={check} />
          <Segments label="What to do" value={panel} options={PANELS} onChange={setPanel} />
          <div class="workshop-panel stack" hidden={panel !== 'Make'}>
            <MakePanel onDraft={replace} />
          </div>
          {panel !== 'Make' && (
            <div class="workshop-panel stack">
              {panel === 'Open' && <OpenPanel onDraft={replace} />}
              {panel === 'Try' && <TryPanel draft={draft} shown={trial} onTrial={show} />}
              {panel === 'Export' && <ExportPanel draft={draft} />}
            </div>
          )}
          <RaceButtons draft={draft} solvable={!!check?.verdict?.way} />
        </div>
      </div>
    </Page>
  );
}

/** Whether the draft would outlast a reload. Merely opening the page keeps nothing, so a second tab does no harm. */
function useKeeping(shelf: Shelf | undefined, draft: Draft): boolean {
  const [isKept, setKept] = useState(shelf !== undefined);
  const latest = useRef(draft);
  useLayoutEffect(() => {
    if (latest.current === draft) return;
    latest.current = draft;
    shelf?.keep(draft).then(
      () => setKept(true),
      () => setKept(false),
    );
  }, [draft]);
  return isKept;
}
