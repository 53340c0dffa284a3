import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { orThrow } from '../../../../shared/protocol/refusal.ts';
import { parseStyleMark, parseStyleMarks } from '../../../../shared/rules/roster.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Form } from '../../ui/fields.tsx';
import { Icon } from '../../ui/icon.tsx';
import { type Fault, FaultNotice } from '../../ui/notice.tsx';
import { api, faultOf, useAction } from '../../ui/server.ts';
import { countOf } from '../../ui/wording.ts';
import { SheetField } from '../sheet-field.tsx';
import type { Desk } from './desk.ts';

/** Saved on leaving the box, and Enter goes down to the next. An empty box takes the mark back. */
export function StyleMark({ desk, name, saved }: { desk: Desk; name: string; saved: number | null }): JSX.Element {
  const { id, weights } = desk.tournament;
  // What is typed stands until the server's mark changes, so that no poll takes it away.
  const [edit, setEdit] = useState<{ over: number | null; typed: string; fault?: Fault }>();
  const [isSaved, setSaved] = useState(false);
  if (edit && edit.over !== saved) setEdit(undefined);

  async function save(typed: string): Promise<void> {
    const style = typed === '' ? null : orThrow(parseStyleMark(typed, weights.style));
    await api.markStyle(id, [{ name, style }], desk.hostKey);
    setSaved(true);
    desk.refresh();
  }

  function leave(): void {
    if (!edit || isSaved) return;
    save(edit.typed.trim()).catch((error) => setEdit({ ...edit, fault: faultOf(error) }));
  }

  function goDown(box: HTMLInputElement): void {
    const next = box.closest('tr')?.nextElementSibling?.querySelector('input');
    if (!next) leave();
    next?.focus();
    next?.select();
  }

  return (
    <td class="style-mark number">
      {isSaved && <Icon name="check" />}
      <input
        type="text"
        inputMode="decimal"
        aria-label={`Style mark of ${name}`}
        aria-invalid={edit?.fault && !isSaved}
        value={edit?.typed ?? saved ?? ''}
        onInput={({ currentTarget }) => {
          setEdit({ over: saved, typed: currentTarget.value });
          setSaved(false);
        }}
        onBlur={leave}
        onKeyDown={({ key, currentTarget }) => key === 'Enter' && goDown(currentTarget)}
      />
      {edit?.fault && !isSaved && <p role="alert">Not saved: {edit.fault.message}</p>}
    </td>
  );
}

export function StyleSheetDialog({
  desk,
  onClose,
}: {
  readonly desk: Desk;
  readonly onClose: () => void;
}): JSX.Element {
  const { id, entrants, weights } = desk.tournament;
  const [text, setText] = useState('');
  const names = entrants.map(({ name }) => name);
  const reading = useMemo(() => parseStyleMarks(text, names, weights.style), [text, names.length]);
  const save = useAction(async () => {
    const marks = Array.from(orThrow(reading), ([name, style]) => ({ name, style }));
    await api.markStyle(id, marks, desk.hostKey);
    desk.refresh();
    onClose();
  });
  return (
    <Dialog title="Style marks" onClose={onClose}>
      <Form onSubmit={save.run}>
        <p class="muted small">
          Two columns headed <code>name</code> and <code>style</code>, with marks out of {weights.style}. The downloaded
          grades will do, once filled in.
        </p>
        <SheetField
          label="Marks"
          placeholder={'name,style\nAda,17.5'}
          text={text}
          onChange={setText}
          reading={reading}
          describe={(marks) => `${countOf(marks.size, 'style mark')} to save.`}
        />
        <FaultNotice fault={save.fault} />
        <Button type="submit" look="primary" disabled={!reading.ok}>
          Save the marks
        </Button>
      </Form>
    </Dialog>
  );
}
