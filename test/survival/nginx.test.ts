import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { request } from 'node:http';
import { describe, expect, onTestFinished, test } from 'vitest';
import { Api } from '../../client/sdk/api.ts';
import { DEFAULT_LIMITS } from '../../shared/protocol/limits.ts';
import { PROJECT } from '../support/cli.ts';
import { moves, ok, seated, socketIo, TRANSPORTS } from '../support/clients.ts';
import { SAMPLE } from '../support/mazes.ts';
import { freePort, hasPostgres, postgresForSuite } from '../support/postgres.ts';
import { findProgram } from '../support/programs.ts';
import { scratchFile, scratchFolder } from '../support/scratch.ts';
import type { ServerProcess } from '../support/server-process.ts';
import { startLoad } from './load.ts';
import { health, limitFlags, metric, serveTwoOn } from './servers.ts';

const nginx = findProgram('nginx', ['/usr/sbin']);

/** nginx with the deployment page's setup, in which only the ports are changed. */
async function startNginx([a, b]: ServerProcess[]) {
  const page = readFileSync(`${PROJECT}docs/deployment.md`, 'utf8');
  const port = await freePort();
  const ports = { 'listen 80': `listen 127.0.0.1:${port}`, ':3001': `:${a.port}`, ':3002': `:${b.port}` };
  const setup = page.match(/```nginx\n(.*?)```/s)?.[1].replace(/listen 80|:3001|:3002/g, (found) => ports[found]);
  const folder = scratchFolder();
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((use) => `${use}_temp_path ${use};`);
  const main = 'daemon off; master_process off; pid pid; events {}';
  const file = scratchFile(`${main} http { access_log off; ${temporary.join(' ')}\n${setup} }`, 'nginx.conf', folder);
  const child = spawn(nginx ?? '', ['-p', folder, '-e', 'errors', '-c', file], { stdio: 'inherit' });
  onTestFinished(() => void child.kill('SIGKILL'));
  const url = `http://127.0.0.1:${port}`;
  await expect.poll(() => health({ url })).toBe(200);
  return { url, api: new Api(url) };
}

describe.skipIf(!nginx || !hasPostgres)("the deployment page's nginx setup", () => {
  const postgres = postgresForSuite();
  async function deploy(...flags: string[]) {
    const servers = await serveTwoOn(await postgres.newDatabase(), ['--trust-proxy', '127.0.0.1', ...flags]);
    return { servers, ...(await startNginx(servers)) };
  }

  test('carries every transport, and a long poll that becomes a WebSocket', async () => {
    const { url, api } = await deploy();
    for (const [, connect] of TRANSPORTS) {
      const player = await seated(url, (await api.openRace({ maze: { text: SAMPLE } })).id, 'Ada', connect);
      await moves(player, 'SEES');
      expect(await player.ask('exit', { path: 'SEES' })).toMatchObject({ status: 'finished' });
    }
    for (let tries = 0; tries < 8; tries++) {
      const client = await socketIo(url, ['polling', 'websocket']);
      await expect.poll(() => client.socket.io.engine.transport.name).toBe('websocket');
      ok(await client.ask('join', { name: 'Ada' }));
    }
  });

  test("spreads one address's players over the servers, and moves them when one is killed", async () => {
    const { servers, url, api } = await deploy();
    const load = await startLoad(api, url, 40);
    for (const server of servers) expect(await metric(server, 'mazerace_connections')).toBeGreaterThan(0);
    await servers[0].crash();
    await load.expectNothingLost();
  });

  test('passes the largest body, leaves the refusal of a larger one to mazerace, and hides /metrics', async () => {
    const { url } = await deploy();
    const post = (bytes: number) =>
      fetch(`${url}/api/races`, { method: 'POST', body: JSON.stringify({ maze: { text: SAMPLE } }).padEnd(bytes) });
    expect((await post(DEFAULT_LIMITS.httpBodyBytes)).status).toBe(201);
    expect(await (await post(DEFAULT_LIMITS.httpBodyBytes + 1)).json()).toMatchObject({ error: { code: 'too_large' } });
    for (const path of ['/metrics', '/metrics/', '/METRICS', '/metrics?x']) {
      expect((await fetch(url + path)).status, path).toBe(404);
    }
  });

  // Only Linux has more than one loopback address without being set up for it.
  test.runIf(process.platform === 'linux')(
    "gives the servers a client's real address, not one that it claims",
    async () => {
      const { url } = await deploy('--rate-limits', 'on', ...limitFlags({ racesPerMinute: 1 }));
      async function open(localAddress: string, claim: string) {
        const asking = request(`${url}/api/races`, {
          method: 'POST',
          localAddress,
          headers: { 'x-forwarded-for': claim },
        });
        const [response] = await once(asking.end(JSON.stringify({ maze: { text: SAMPLE } })), 'response');
        return response.resume().statusCode;
      }
      const statuses = await Promise.all(Array.from({ length: 40 }, (_, at) => open('127.0.0.2', `192.0.2.${at}`)));
      // Each server keeps its own count.
      expect(statuses.sort()).toEqual([201, 201, ...Array(38).fill(429)]);
      expect(await open('127.0.0.3', '192.0.2.1')).toBe(201);
    },
  );
});
