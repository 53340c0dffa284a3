import { execFile, spawn } from 'node:child_process';
import { cpSync, existsSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, onTestFinished, test } from 'vitest';
import { cached, findCached } from '../support/cached-programs.ts';
import { PROJECT } from '../support/cli.ts';
import { PATIENCE_MS } from '../support/patience.ts';
import { findProgram } from '../support/programs.ts';
import { scratchFile, scratchFolder } from '../support/scratch.ts';

const run = promisify(execFile);
const V1 = `${PROJECT}test/fixtures/v1`;
const ADDRESS = /http:\/\/127\.0\.0\.1:\d+(?=\s)/;
/** What npm and vitest set for this run. The settings that reach the registry, such as a certificate, are kept. */
const RUNNER_VARIABLE = /^npm_(?!config_(registry|cafile|userconfig|cache|.*proxy)$)|^NODE_(ENV|PATH|OPTIONS)$/i;
const NPM_12 = cached('npm-12/node_modules/.bin');
const hasPrograms = ['node-20/bin/node', 'node-22/bin/node', 'node-24/bin/node', 'npm-12/node_modules/.bin/npm'].every(
  findCached,
);

/** git's own scripts need the last three. */
const BASIC_TOOLS = ['sh', 'cat', 'grep', 'git', 'basename', 'sed', 'uname'];

/** A computer with one version of Node, a shell and git. It has no compiler, no make and no Python. */
function computer(version, npmFolder?) {
  const [prefix, tools] = [scratchFolder(), scratchFolder()];
  for (const name of BASIC_TOOLS) symlinkSync(findProgram(name), join(tools, name));
  for (const name of ['node', 'npm']) symlinkSync(cached(`node-${version}/bin/${name}`), join(tools, name));
  const inherited = Object.entries(process.env).filter(([name]) => !RUNNER_VARIABLE.test(name));
  const PATH = [join(prefix, 'bin'), npmFolder, tools].filter(Boolean).join(':');
  const npm = { npm_config_prefix: prefix, npm_config_prefer_offline: 'true', npm_config_audit: 'false' };
  const env = { ...Object.fromEntries(inherited), ...npm, PATH };
  const type = async (line, cwd = prefix) => (await run('/bin/sh', ['-c', line], { cwd, env })).stdout;
  return { type, env };
}

/** The project's files as they stand, in a repository of their own. */
async function repository() {
  const folder = scratchFolder();
  const { stdout } = await run('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'], {
    cwd: PROJECT,
  });
  for (const file of stdout.split('\0').filter((each) => each && existsSync(PROJECT + each))) {
    cpSync(PROJECT + file, join(folder, file));
  }
  const commit = 'git -c user.name=test -c user.email=test@example.com commit --quiet --message test';
  await run('sh', ['-c', `git init --quiet && git add --all && ${commit}`], { cwd: folder });
  return folder;
}

/** Packed from a copy, since `prepare` would rebuild dist/ under the other tests. */
async function pack() {
  const folder = await repository();
  cpSync(`${PROJECT}dist`, join(folder, 'dist'), { recursive: true });
  const manifest = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  scratchFile(JSON.stringify({ ...manifest, scripts: {} }), 'package.json', folder);
  return join(folder, (await run('npm', ['pack', '--silent'], { cwd: folder })).stdout.trim());
}

async function expectWorking({ type, env }) {
  const data = scratchFolder();
  cpSync(`${V1}/mazerace.sqlite`, join(data, 'mazerace.sqlite'));
  const server = spawn('mazerace', ['serve', '--port', '0', '--data', data], {
    env: { ...env, DATABASE_URL: undefined },
  });
  onTestFinished(() => void server.kill('SIGKILL'));
  let output = '';
  for (const stream of [server.stdout, server.stderr])
    stream.on('data', (text) => {
      output += text;
    });
  await expect.poll(() => output, { timeout: 4 * PATIENCE_MS }).toMatch(ADDRESS);
  const [url] = ADDRESS.exec(output);
  const { routes } = JSON.parse(readFileSync(`${V1}/sqlite.json`, 'utf8'));
  for (const [path, body] of Object.entries(routes)) {
    expect(await (await fetch(url + path)).json()).toMatchObject(body);
  }
  expect(await (await fetch(url)).text()).toContain('src="/assets/');
  await type('mazerace init javascript');
  expect(await type(`mazerace connect ${url} --command "node bot.js"`)).toContain('SUCCESS');
}

describe.skipIf(!hasPrograms)('with no compiler', { timeout: 900_000 }, () => {
  test.for([[20], [22], [24, NPM_12]])('the package needs no install scripts on Node %i', async ([version, npm]) => {
    const machine = computer(version, npm);
    expect(await machine.type('node --version')).toMatch(`v${version}.`);
    await machine.type(`npm install --global --ignore-scripts ${await pack()}`);
    await expectWorking(machine);
  });

  test('a clone installs on Node 20 with every script switched off', async () => {
    const machine = computer(20);
    const clone = await repository();
    for (const line of ['npm ci --ignore-scripts', 'npm run build', 'npm link --ignore-scripts']) {
      await machine.type(line, clone);
    }
    await expectWorking(machine);
  });

  test('a clone installs with npm 12', async () => {
    const machine = computer(24, NPM_12);
    const clone = await repository();
    for (const line of ['npm ci', 'npm link']) await machine.type(line, clone);
    await expectWorking(machine);
  });

  test.for([
    [10, 20],
    [12, 24, NPM_12],
  ])("the README's command installs from a git URL with npm %i", async ([npmVersion, version, npm]) => {
    const machine = computer(version, npm);
    expect(await machine.type('npm --version')).toMatch(new RegExp(`^${npmVersion}\\.`));
    const [command] = /npm install (-g|--global) --install-links[\w =-]*?(?= [A-Z]|`)/.exec(
      readFileSync(`${PROJECT}README.md`, 'utf8'),
    );
    await machine.type(`${command} git+file://${await repository()}`);
    await expectWorking(machine);
  });
});
