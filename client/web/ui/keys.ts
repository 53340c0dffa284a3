import { useLayoutEffect, useRef } from 'preact/hooks';

/** By `KeyboardEvent.key`, with letters in lower case, or by `code` for a key that is meant by its place. */
export type KeyActions = Readonly<Record<string, (event: KeyboardEvent) => void>>;

/** Keys that work anywhere on the page, with no click first, unless the control in focus has its own use for them. */
export function useKeys(actions: KeyActions): void {
  const latest = useRef(actions);
  latest.current = actions;
  useLayoutEffect(() => {
    function press(event: KeyboardEvent): void {
      const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
      const action = latest.current[key] ?? latest.current[event.code];
      if (!action || event.ctrlKey || event.metaKey || event.altKey || isTakenByControl(event)) return;
      event.preventDefault();
      action(event);
    }
    addEventListener('keydown', press);
    return () => removeEventListener('keydown', press);
  }, []);
}

function isTakenByControl({ target, key, defaultPrevented }: KeyboardEvent): boolean {
  if (defaultPrevented || document.querySelector('dialog[open]')) return true;
  if (!(target instanceof Element)) return false;
  if (target.matches('input[type=range]')) return key !== ' ';
  return target.matches(
    key === 'Enter' || key === ' ' ? 'input, select, textarea, button, a' : 'input, select, textarea',
  );
}
