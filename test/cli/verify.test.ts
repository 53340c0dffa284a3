import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { cli, PROJECT } from '../support/cli.ts';
import { scratchFile } from '../support/scratch.ts';

const HONEST = `${PROJECT}test/fixtures/v1/replay.json`;
const honest = () => JSON.parse(readFileSync(HONEST, 'utf8'));

test('an honest replay holds, with the hash that was published and no other', async () => {
  expect(await cli(['verify', HONEST, '--hash', honest().commitment.hash])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('holds'),
  });
  expect(await cli(['verify', HONEST, '--hash', '0'.repeat(64)])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('not the maze'),
  });
});

test('a replay saved by an editor, with a byte order mark and CRLF, holds as well', async () => {
  const saved = scratchFile(`\ufeff${JSON.stringify(honest(), null, 2).replaceAll('\n', '\r\n')}`);
  expect((await cli(['verify', saved])).status).toBe(0);
});

test('forged standings are status 1, with the row named', async () => {
  const replay = honest();
  replay.standings[0].moves -= 2;
  expect(await cli(['verify', scratchFile(JSON.stringify(replay))])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('Row 1'),
  });
});

test.each([
  ['a missing file', () => 'nowhere.json', 'mazerace: nowhere.json: no such file or directory.\n'],
  ['a maze', () => scratchFile('E X\n'), expect.stringMatching(/^mazerace: .*not a replay.*\n$/)],
])('%s is status 2, in one line', async (_, path, stderr) => {
  expect(await cli(['verify', path()])).toMatchObject({ status: 2, stderr });
});
