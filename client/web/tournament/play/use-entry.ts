import { useEffect, useState } from 'preact/hooks';
import { type Dismissal, enter } from '../../../sdk/enter.ts';
import type { Fault } from '../../ui/notice.tsx';
import { faultOf } from '../../ui/server.ts';

export interface Attendance {
  /** The latest race that the entrant was called to. */
  readonly called?: string;
  readonly dismissal?: Dismissal;
  readonly fault?: Fault;
}

/** Whose key this is. Throws a `RefusedError` if it is nobody's. */
export async function nameOfKey(tournament: string, key: string): Promise<string> {
  const entry = await enter(location.origin, { tournament, key });
  entry.close();
  return entry.name;
}

/** Counts as present, and hears of each round, for as long as it is rendered. */
export function useEntry(tournament: string, key: string): Attendance {
  const [attendance, setAttendance] = useState<Attendance>({});
  useEffect(() => {
    const entered = enter(location.origin, { tournament, key, patienceMs: Number.POSITIVE_INFINITY });
    async function follow(): Promise<void> {
      const entry = await entered;
      for await (const called of entry.calls()) setAttendance({ called });
      setAttendance((before) => ({ ...before, dismissal: entry.dismissal }));
    }
    follow().catch((error) => setAttendance({ fault: faultOf(error) }));
    return () => void entered.then((entry) => entry.close(), faultOf);
  }, [tournament, key]);
  return attendance;
}
