import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { shortestLength } from '../../../shared/maze/distance.ts';
import { READ_FORMATS, readMaze } from '../../../shared/maze/formats/index.ts';
import type { Square } from '../../../shared/maze/square.ts';
import { DEFAULT_LIMITS } from '../../../shared/protocol/limits.ts';
import { accept, type Result, refuse } from '../../../shared/protocol/refusal.ts';
import { MazePreview } from '../board/board.tsx';
import { SelectField, TextField } from '../ui/fields.tsx';
import { FileDrop, readFileText } from '../ui/file-drop.tsx';
import { Notice } from '../ui/notice.tsx';
import { countOf, formatSize } from '../ui/wording.ts';
import { type PanelProps, type PickedMaze, useReport } from './picked-maze.ts';

/** What the command line's `--format`, `--entrance` and `--exit` settle, as typed. */
const NO_HINTS = { format: '', entrance: '', exit: '' };
type Hints = typeof NO_HINTS;

interface MazeText {
  readonly name: string;
  readonly text: Result<string>;
}

const FORMATS = [['', 'Found by content'] as const, ...READ_FORMATS.map((name) => [name, name] as const)];

export function FilePanel(props: PanelProps): JSX.Element {
  const [file, setFile] = useState<MazeText>();
  const [hints, setHints] = useState(NO_HINTS);
  const read = useMemo(() => file && readRaceMaze(file, hints), [file, hints]);
  useReport(props, () => (read?.ok ? read.value : undefined), [read]);
  const hint = (part: Partial<Hints>): void => setHints({ ...hints, ...part });

  async function open(chosen: File): Promise<void> {
    setFile({ name: chosen.name, text: await readFileText(chosen, DEFAULT_LIMITS.mazeFileBytes) });
    setHints(NO_HINTS);
  }

  return (
    <div class={read?.ok ? 'picker-panel' : undefined}>
      <div class="stack">
        <FileDrop label={file ? 'Choose another file' : 'Drop a maze file here, or choose one'} onFile={open}>
          Text grids, micromouse files, Prolog terms and mazerace's own JSON.
        </FileDrop>
        {read && (
          <Notice tone={read.ok ? 'info' : 'error'}>
            {file?.name}: {read.ok ? read.value.summary : read.error.message}
          </Notice>
        )}
        {file?.text.ok && (
          <div class="fields">
            <SelectField
              label="Format"
              value={hints.format}
              options={FORMATS}
              onChange={(format) => hint({ format })}
            />
            <TextField
              label="Entrance"
              placeholder="X,Y"
              value={hints.entrance}
              onChange={(entrance) => hint({ entrance })}
            />
            <TextField label="Exit" placeholder="X,Y" value={hints.exit} onChange={(exit) => hint({ exit })} />
          </div>
        )}
      </div>
      {read?.ok && <MazePreview maze={read.value.maze} label="The maze in the file" />}
    </div>
  );
}

function readRaceMaze({ name, text }: MazeText, hints: Hints): Result<Required<PickedMaze> & { summary: string }> {
  if (!text.ok) return text;
  const [entrance, exit] = [parseSquare(hints.entrance), parseSquare(hints.exit)];
  if (!entrance.ok) return entrance;
  if (!exit.ok) return exit;
  const options = { format: hints.format || undefined, entrance: entrance.value, exits: exit.value && [exit.value] };
  const read = readMaze(text.value, options);
  if (!read.ok) return refuse(read.error.code, inFormWords(read.error.message));
  const { maze, format } = read.value;
  const shortest = shortestLength(maze);
  if (shortest === null) return refuse('bad_maze', 'no way leads from the entrance to an exit, so it cannot be raced.');
  const summary = `${formatSize(maze)}, read as ${format}. The shortest way is ${countOf(shortest, 'step')}.`;
  return accept({ source: { text: text.value, ...options }, title: name, maze, summary });
}

function parseSquare(typed: string): Result<Square | undefined> {
  if (typed.trim() === '') return accept(undefined);
  const [, x, y] = /^\s*(\d{1,9})\s*,\s*(\d{1,9})\s*$/.exec(typed) ?? [];
  return x ? accept({ x: Number(x), y: Number(y) }) : refuse('bad_maze', 'give a square as X,Y, such as 0,15.');
}

/** A reader's advice names the command line's flags, which are fields here. */
function inFormWords(message: string): string {
  return message.replaceAll('--format', 'Format').replaceAll('--entrance', 'Entrance').replaceAll('--exit', 'Exit');
}
