import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { DEFAULT_LIMITS } from '../../../shared/protocol/limits.ts';
import { orThrow } from '../../../shared/protocol/refusal.ts';
import { HintFields, type Hints, inFormWords, NO_HINTS, parseHints } from '../picker/file-hints.tsx';
import { Button } from '../ui/button.tsx';
import { Form, SelectField } from '../ui/fields.tsx';
import { FileDrop, readFileText } from '../ui/file-drop.tsx';
import { FaultNotice, Notice } from '../ui/notice.tsx';
import { api, useAction, useAnswer } from '../ui/server.ts';
import { useBench } from './bench.ts';
import type { Draft } from './draft.ts';

interface OpenProps {
  readonly onDraft: (draft: Draft) => void;
}

export function OpenPanel({ onDraft }: OpenProps): JSX.Element {
  return (
    <>
      <FileOpener onDraft={onDraft} />
      <LibraryOpener onDraft={onDraft} />
    </>
  );
}

function FileOpener({ onDraft }: OpenProps): JSX.Element {
  const bench = useBench();
  const [file, setFile] = useState<File>();
  const [hints, setHints] = useState(NO_HINTS);
  const open = useAction(async (chosen: File, given: Hints) => {
    setFile(chosen);
    setHints(given);
    const text = orThrow(await readFileText(chosen, DEFAULT_LIMITS.mazeFileBytes));
    onDraft(await bench.run('read', text, orThrow(parseHints(given))));
  });

  return (
    <>
      <FileDrop label="Drop a maze file here, or choose one" onFile={(chosen) => open.run(chosen, NO_HINTS)}>
        Its format is found by its content.
      </FileDrop>
      {file && (
        <Form onSubmit={() => open.run(file, hints)}>
          <Notice tone={open.fault ? 'error' : 'info'}>
            {file.name}: {open.fault ? inFormWords(open.fault.message) : open.busy ? 'reading…' : 'opened.'}
          </Notice>
          <HintFields hints={hints} onChange={setHints} />
          <Button type="submit">Read it again</Button>
        </Form>
      )}
    </>
  );
}

function LibraryOpener({ onDraft }: OpenProps): JSX.Element {
  const bench = useBench();
  const library = useAnswer(() => api.library(), []);
  const [chosenId, choose] = useState<string>();
  const chosen = library.value?.find(({ id }) => id === chosenId) ?? library.value?.[0];
  const open = useAction(async (id: string) =>
    onDraft(await bench.run('read', JSON.stringify(await api.libraryMaze(id)), {})),
  );
  if (!chosen) return <FaultNotice fault={library.fault} />;
  return (
    <Form onSubmit={() => open.run(chosen.id)}>
      <SelectField
        label="Or a maze from the library"
        value={chosen.id}
        options={library.value?.map(({ id, title }) => [id, title] as const) ?? []}
        onChange={choose}
      />
      <p class="muted small">{chosen.reason}</p>
      <FaultNotice fault={open.fault} />
      <Button type="submit">Open this maze</Button>
    </Form>
  );
}
