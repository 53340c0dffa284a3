import { Api } from '../../client/sdk/api.ts';
import { BIN, startCli } from './cli.ts';
import { scratchFolder } from './scratch.ts';

export const ADMIN_KEY = 'test-admin-key-0123456789abcdef';

interface Options {
  data?: string;
  port?: number;
  args?: string[];
  env?: NodeJS.ProcessEnv;
  bin?: string;
}

export interface ServerProcess extends ReturnType<typeof startCli> {
  url: string;
  port: number;
  data: string;
  api: Api;
  /** `kill -9`. */
  crash(): Promise<unknown>;
  /** Another server on the same port and data, once this one has gone. */
  again(): Promise<ServerProcess>;
}

/** A real `mazerace serve`, which ends with the test. */
export async function serveProcess(options: Options = {}): Promise<ServerProcess> {
  const { data = scratchFolder(), args = [], env, bin = BIN } = options;
  const flags = ['--port', String(options.port ?? 0), '--data', data, '--rate-limits', 'off', ...args];
  const started = startCli(['serve', ...flags], { env: { MAZERACE_ADMIN_KEY: ADMIN_KEY, ...env } }, bin);
  const url = await new Promise<string>((found, fail) => {
    started.child.stdout?.on('data', () => {
      const address = started.output.stdout.match(/(http:\/\/127\.0\.0\.1:\d+)\s/)?.[1];
      if (address) found(address);
    });
    void started.done.then(({ stderr }) => fail(new Error(`The server stopped: ${stderr}`)));
  });
  const port = Number(new URL(url).port);
  return {
    ...started,
    url,
    port,
    data,
    api: new Api(url),
    crash() {
      started.child.kill('SIGKILL');
      return started.done;
    },
    again: () => serveProcess({ ...options, data, port }),
  };
}
