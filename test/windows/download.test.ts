import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { classroom, ON_TWO_MAZES } from '../support/classroom.ts';
import { PROJECT } from '../support/cli.ts';
import { hasWindows, windowsForSuite } from './wine.ts';

describe.skipIf(!hasWindows)('on Windows', () => {
  const windows = windowsForSuite();

  test('a download is marked, each run in a fresh copy, and the gradebook is filled in', async () => {
    const starter = readFileSync(`${PROJECT}client/starters/bot.py`, 'utf8');
    const room = classroom(
      { entrants: [{ lms: 'all', gradebook: 'book.csv' }] },
      {
        'all/Zoë Li_1_assignsubmission_file/bot.py': `open("memory", "x").close()\n${starter}`,
        'book.csv': 'Identifier,Grade,Maximum Grade\r\nParticipant 1,,80\r\n',
      },
    );
    const { status, stderr } = await windows.cli(['contest', 'contest.yaml', '--out', 'out'], { cwd: room.folder });
    expect(status, stderr).toBe(0);
    expect(Object.values(room.marks()), room.read('out/results.json')).toEqual([ON_TWO_MAZES]);
    expect(room.read('out/upload/gradebook.csv')).toContain('Participant 1,67.50,80\r\n');
  });
});
