import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { shortestLength } from '../../../shared/maze/distance.ts';
import { readMaze } from '../../../shared/maze/formats/index.ts';
import { DEFAULT_LIMITS } from '../../../shared/protocol/limits.ts';
import { accept, type Result, refuse } from '../../../shared/protocol/refusal.ts';
import { MazePreview } from '../board/board.tsx';
import { FileDrop, readFileText } from '../ui/file-drop.tsx';
import { Notice } from '../ui/notice.tsx';
import { countOf, formatSize } from '../ui/wording.ts';
import { HintFields, type Hints, inFormWords, NO_HINTS, parseHints } from './file-hints.tsx';
import { type PanelProps, type PickedMaze, useReport } from './picked-maze.ts';

interface MazeText {
  readonly name: string;
  readonly text: Result<string>;
}

export function FilePanel(props: PanelProps): JSX.Element {
  const [file, setFile] = useState<MazeText>();
  const [hints, setHints] = useState(NO_HINTS);
  const read = useMemo(() => file && readRaceMaze(file, hints), [file, hints]);
  useReport(props, () => (read?.ok ? read.value : undefined), [read]);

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
        {file?.text.ok && <HintFields hints={hints} onChange={setHints} />}
      </div>
      {read?.ok && <MazePreview maze={read.value.maze} label="The maze in the file" />}
    </div>
  );
}

function readRaceMaze({ name, text }: MazeText, hints: Hints): Result<Required<PickedMaze> & { summary: string }> {
  if (!text.ok) return text;
  const options = parseHints(hints);
  if (!options.ok) return options;
  const read = readMaze(text.value, options.value);
  if (!read.ok) return refuse(read.error.code, inFormWords(read.error.message));
  const { maze, format } = read.value;
  const shortest = shortestLength(maze);
  if (shortest === null) return refuse('bad_maze', 'no way leads from the entrance to an exit, so it cannot be raced.');
  const summary = `${formatSize(maze)}, read as ${format}. The shortest way is ${countOf(shortest, 'step')}.`;
  return accept({ source: { text: text.value, ...options.value }, title: name, maze, summary });
}
