import { type ServerProcess, serveProcess } from '../support/server-process.ts';

export function serveOn(databaseUrl: string, args: string[] = []) {
  return serveProcess({ args: ['--database-url', databaseUrl, ...args] });
}

export function serveTwoOn(databaseUrl: string, args: string[] = []) {
  return Promise.all([serveOn(databaseUrl, args), serveOn(databaseUrl, args)]);
}

/** A server that dies if its heap passes about three times what it needs at rest. */
export function serveCapped(args: string[] = []) {
  return serveProcess({ args, env: { NODE_OPTIONS: '--max-old-space-size=96' } });
}

export function limitFlags(limits: Record<string, number>) {
  return Object.entries(limits).flatMap(([name, value]) => ['--limit', `${name}=${value}`]);
}

export async function health({ url }: { url: string }) {
  return (await fetch(`${url}/healthz`)).status;
}

export async function metric({ url }: ServerProcess, name: string) {
  const text = await (await fetch(`${url}/metrics`)).text();
  return Number(text.match(new RegExp(`^${name} (\\S+)$`, 'm'))?.[1]);
}
