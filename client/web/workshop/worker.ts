import { accept, RefusedError, refuse } from '../../../shared/protocol/refusal.ts';
import { JOBS, type Jobs } from './jobs.ts';

addEventListener('message', ({ data }: MessageEvent<{ job: keyof Jobs; inputs: unknown[] }>) => {
  try {
    postMessage(accept(Reflect.apply(JOBS[data.job], undefined, data.inputs)));
  } catch (error) {
    if (!(error instanceof RefusedError)) throw error;
    postMessage(refuse(error.code, error.message));
  }
});
