import type { Fault } from '../ui/notice.tsx';
import { api, faultOf, useAnswer } from '../ui/server.ts';

/** A key that the server has accepted, or its refusal. Neither, until it has answered. */
export interface HostKey {
  readonly key?: string;
  readonly fault?: Fault;
}

const RETRY_MS = 2000;

export function useHostKey(id: string, given: string | undefined): HostKey {
  const { value } = useAnswer(() => check(id, given), [given]);
  return value && value.given === given ? value : {};
}

async function check(id: string, given: string | undefined): Promise<HostKey & { given?: string }> {
  if (!given) return {};
  // Of the routes that need the key, this is the one that changes nothing.
  const fault = await api.grades(id, given).then(() => undefined, faultOf);
  if (fault?.code !== 'unavailable') return fault ? { given, fault } : { given, key: given };
  await new Promise((waited) => setTimeout(waited, RETRY_MS));
  return check(id, given);
}
