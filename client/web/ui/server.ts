import { useEffect, useState } from 'preact/hooks';
import { RefusedError } from '../../../shared/protocol/refusal.ts';
import { Api } from '../../sdk/api.ts';
import type { Fault } from './notice.tsx';

/** The server that this page came from. */
export const api = new Api(location.origin);

export interface Answer<T> {
  /** The latest answer, kept when a later try fails. */
  readonly value?: T;
  readonly fault?: Fault;
}

export interface Action<A extends unknown[]> {
  readonly run: (...args: A) => void;
  readonly busy: boolean;
  readonly fault?: Fault;
}

/** A refusal is for the visitor to read. Anything else is a bug, and is thrown on. */
export function faultOf(error: unknown): Fault {
  if (error instanceof RefusedError) return error;
  throw error;
}

/** Asks whenever `inputs` change and, given `everyMs`, again that long after each answer. */
export function useAnswer<T>(ask: () => Promise<T>, inputs: readonly unknown[], everyMs?: number): Answer<T> {
  const [answer, setAnswer] = useState<Answer<T>>({});
  useEffect(() => {
    let wanted = true;
    let timer: ReturnType<typeof setTimeout> | undefined;
    async function refresh(): Promise<void> {
      const news = await ask().then(
        (value) => ({ value, fault: undefined }),
        (error) => ({ fault: faultOf(error) }),
      );
      if (!wanted) return;
      setAnswer((before) => ({ ...before, ...news }));
      if (everyMs !== undefined) timer = setTimeout(refresh, everyMs);
    }
    void refresh();
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [...inputs, everyMs]);
  return answer;
}

/** What a button sets off: whether it is under way, and why it was refused. */
export function useAction<A extends unknown[]>(act: (...args: A) => Promise<unknown>): Action<A> {
  const [state, setState] = useState<{ busy: boolean; fault?: Fault }>({ busy: false });
  function run(...args: A): void {
    if (state.busy) return;
    setState({ busy: true });
    act(...args).then(
      () => setState({ busy: false }),
      (error) => setState({ busy: false, fault: faultOf(error) }),
    );
  }
  return { ...state, run };
}
