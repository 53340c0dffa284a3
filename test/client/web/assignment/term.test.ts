import { strToU8, zipSync } from 'fflate';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { BEST, DETOUR, RUNNER_KEY, runnerOn, setAssignment } from '../../../support/assignments.ts';
import { expectAccessible, expectText, inClassroom, PHONE, useBrowser } from '../../../support/browser.ts';
import { TestClock } from '../../../support/clock.ts';
import { button, downloadOf } from '../../../support/page-actions.ts';
import { serveRestartable } from '../../../support/restartable-server.ts';
import { serveHere } from '../../../support/server.ts';
import { ADMIN_KEY } from '../../../support/server-process.ts';
import { rowsOf } from '../tournament/open-tournament.ts';

const visit = useBrowser();
const MARKUP = '<img src=x onerror=alert(1)>';

async function handIn(page: Page, name: string, content: Uint8Array) {
  await page.locator('.file-drop input').setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(content) });
  await button(page, 'Hand in').click();
}

test("a teacher sets an assignment in their own time zone, and the students' links outlast a reload", async () => {
  const server = await serveHere();
  const page = await visit(`${inClassroom(server.url)}/assignments?new`, { timezoneId: 'Asia/Tokyo' });
  await page.getByLabel('Name', { exact: true }).fill('Term 1');
  await page.getByLabel('Deadline (Asia/Tokyo time)').fill('2099-03-01T09:30');
  await page.getByLabel('Late days allowed').fill('2');
  await page
    .getByLabel('Students')
    .fill('Student,ID,Section,Essay (7),Maze (8)\nPoints Possible,,,10,20\n"Zhang, Wei",11,A,,\n"Zhang, Wei",12,A,,');
  await page.getByLabel('Column').fill('Maze');
  for (const count of await page.getByLabel('How many').all()) await count.fill('1');
  await page.reload();
  await page.getByText('A gradebook from Canvas, with 2 students').waitFor();
  await expectAccessible(page);
  await page.getByLabel('Admin key').fill(ADMIN_KEY);
  await button(page, 'Set the assignment').click();

  await page.getByText('No runner is there').waitFor();
  await page.reload();
  await expectText(page.locator('.competition-heading')).toMatch(/Term 1.*1 Mar 2099, 09:30 GMT\+9/s);
  const [first, second] = rowsOf(await downloadOf(page, 'Download the links'));
  expect([first?.id, second?.id]).toEqual(['11', '12']);
  const id = new URL(page.url()).pathname.split('/')[2];
  const { body } = await server.http('GET', `/api/assignments/${id}`, undefined, second?.key);
  expect(body).toMatchObject({ due: Date.parse('2099-03-01T00:30Z'), late: { days: 2, percentPerDay: 10 } });
});

test('students hand in, the teacher marks and releases across a restart, and code stays text', async () => {
  const server = await serveRestartable({ runnerKey: RUNNER_KEY });
  const { id, hostKey, roster, close, view } = await setAssignment(server, { task: MARKUP });
  const address = `${inClassroom(server.url)}/assignments/${id}`;
  const ada = await visit(`${address}#key=${roster[0].key}`, PHONE);
  await handIn(ada, 'work.zip', zipSync({ 'steps.txt': strToU8(`${BEST}\n${MARKUP}`) }));
  await ada.getByText('Submission 1 is safely handed in, but nothing is marking').waitFor();
  await roster[1].handIn(DETOUR);
  await runnerOn(server).drain();
  await expectText(ada.getByRole('table', { name: 'Leaderboard' }).locator('.own')).toMatch(/^1.*you.*100\.0/s);
  await ada.locator('.run-player').waitFor();
  expect(await ada.getByRole('navigation').evaluate((nav) => nav.scrollWidth - nav.clientWidth)).toBe(0);
  await expectAccessible(ada);

  await close();
  await runnerOn(server).drain();
  const teacher = await visit(`${address}/teach#hostKey=${hostKey}`);
  await teacher.getByText('Ready to release').waitFor();
  await expectAccessible(teacher);
  await button(teacher, 'Read the code').click();
  await expectText(teacher.locator('.code-files')).toContain(MARKUP);
  await server.crash();
  await teacher.getByLabel('Style mark of Ada').fill('10');
  await teacher.keyboard.press('Enter');
  await teacher.getByRole('heading', { name: 'Bo' }).waitFor();
  await teacher.keyboard.type('5');
  await server.again();
  await teacher.reload();
  await expect.poll(async () => (await view()).students.map(({ style }: { style: number }) => style)).toEqual([10, 5]);
  await teacher.getByLabel('Previous student').click();
  await teacher.locator('.run-player').waitFor();
  await expectAccessible(teacher);
  await button(teacher, 'Adjust').click();
  await teacher.getByLabel('Change').fill('-4');
  await teacher.getByLabel('Reason').fill(MARKUP);
  await teacher.reload();
  await button(teacher, 'Adjust').click();
  await button(teacher, 'Save').click();
  await expectText(teacher.locator('.review-bar')).toContain('Total 86.0');
  await button(teacher, 'Class').click();
  await button(teacher, 'Release').click();
  await button(teacher, 'Release the grades').click();

  await expectText(ada.getByRole('region', { name: 'Your marks' })).toMatch(/^86 out of 100.*<img.*−4/s);
  const adaId = (await view()).students[0].id;
  await server.http('PATCH', `/api/assignments/${id}/students/${adaId}`, { reason: 'No comments.' }, hostKey);
  await expectText(ada.getByRole('region', { name: 'Your marks' })).toContain('No comments.');
  await ada.getByText('These mazes stay secret').waitFor();
  await server.http('POST', `/api/assignments/${id}/release`, { reveal: true }, hostKey);
  await ada.getByText('These mazes stay secret').waitFor({ state: 'detached' });
  await button(teacher, 'Export').click();
  expect(await downloadOf(teacher, 'gradebook.csv')).toMatch(/Ada.*86/);
  await teacher.keyboard.press('Escape');
  await teacher.getByLabel('Link of Ada').click();
  await button(teacher, 'Make a new link').click();
  await ada.getByText('This key no longer works').waitFor();
  await ada.getByLabel('Your key').fill(await teacher.locator('dialog code').nth(1).innerText());
  await button(ada, 'Use this key').click();
  await ada.getByRole('heading', { name: 'Your grade' }).waitFor();
});

test('the teacher has stuck work tried again, and many outages make one notice', async () => {
  const clock = new TestClock();
  const server = await serveHere({ runnerKey: RUNNER_KEY, clock });
  const { id, hostKey, roster } = await setAssignment(server);
  const runner = runnerOn(server);
  await roster[0].handIn(BEST);
  for (let job = await runner.claim(); job; job = await runner.claim()) {
    await runner.call('give-back', { ...job, fault: MARKUP });
    await clock.jump(300_000);
  }
  const page = await visit(`${server.url}/assignments/${id}/teach#hostKey=${hostKey}`);
  await expectText(page.getByText('is stuck')).toContain(`For Ada the last try ended with: ${MARKUP}`);
  await expectText(page.getByText('The server was down')).toMatch(/down \d+ times between/);
  await button(page, 'Try again').click();
  await page.getByText('is stuck').waitFor({ state: 'detached' });
  expect(await runner.drain()).toBe(1);
});
