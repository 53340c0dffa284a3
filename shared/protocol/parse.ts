import type { z } from 'zod';
import { printable } from './name.ts';
import { accept, type ErrorCode, type Result, refuse } from './refusal.ts';

const MESSAGE_CHARACTERS = 300;

/** Checks outside data against a schema. A refusal names `subject` and the first field at fault. */
export function parseWith<T>(
  schema: z.ZodType<T>,
  data: unknown,
  subject: string,
  code: ErrorCode = 'bad_message',
): Result<T> {
  const parsed = schema.safeParse(data);
  if (parsed.success) return accept(parsed.data);
  const [issue] = parsed.error.issues;
  const place = [subject, issue?.path.join('.')].filter(Boolean).join(', ');
  return refuse(code, printable(`${place}: ${issue?.message}`.slice(0, MESSAGE_CHARACTERS)));
}
