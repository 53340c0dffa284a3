import type { Command } from 'commander';
import { printable, tidyName } from '../shared/protocol/name.ts';
import { ProgressBar } from './batch/progress-bar.ts';
import { jobsOption } from './batch/slots.ts';
import { countOf } from './batch/wording.ts';
import { type AgendaFlags, drawUpAgenda } from './contest/agenda.ts';
import { type Contest, type ContestFlags, loadContest } from './contest/contest.ts';
import { describeResults } from './contest/describe.ts';
import { writeGradebook } from './contest/gradebook.ts';
import { Journal } from './contest/journal.ts';
import { claimFolder, secretFor } from './contest/out-folder.ts';
import { publish } from './contest/publish.ts';
import { checkReadiness } from './contest/readiness.ts';
import { Referee } from './contest/referee.ts';
import { InputError } from './exit.ts';
import { untilInterrupted } from './interruption.ts';
import { addExamples, limitOption } from './options.ts';
import { hideCommandLine } from './run-report.ts';

interface Flags extends ContestFlags, AgendaFlags {
  readonly jobs: number;
  readonly json?: boolean;
}

export function define(command: Command): void {
  const addName = (name: string, names: readonly string[] = []): string[] => [...names, tidyName(name)];
  command
    .description('grade a whole class of local programs; run it again to go on where it stopped')
    .argument('<file>', 'a contest file, in YAML or JSON: see docs/contest.md')
    .requiredOption('--out <dir>', 'the folder for the grades, the report, the replays and the progress')
    .option('--style <file>', 'add style marks from a CSV file with the columns name and style')
    .option('--again <name>', "play this entrant's runs again; may be repeated", addName)
    .option('--retry', 'play again every run that did not finish')
    .addOption(jobsOption())
    .addOption(limitOption())
    .option('--json', 'print the results as JSON')
    .action(hold);
  addExamples(
    command,
    'mazerace contest contest.yaml --out results',
    'mazerace contest contest.yaml --out results --style style.csv',
  );
}

async function hold(path: string, flags: Flags): Promise<void> {
  const { out, again = [] } = flags;
  const secret = secretFor(out);
  const contest = await loadContest(path, secret, flags);
  const stranger = again.find((name) => !contest.entrants.some((entrant) => entrant.name === name));
  if (stranger !== undefined) throw new InputError(`--again: no entrant is called "${printable(stranger)}".`);
  const warnings = await checkReadiness(contest, out);

  hideCommandLine();
  await untilInterrupted(async (signal) => {
    const release = claimFolder(out, secret);
    try {
      for (const line of [...contest.remarks, ...warnings]) say(line);
      const journal = new Journal(out);
      await playWhatIsLeft(contest, journal, flags, signal);
      const results = publish(contest, journal, out);
      const remark = writeGradebook(results, out);
      console.log(flags.json ? JSON.stringify(results) : describeResults(results, out));
      if (remark) say(remark);
    } finally {
      release();
    }
  });
}

async function playWhatIsLeft(contest: Contest, journal: Journal, flags: Flags, signal: AbortSignal): Promise<void> {
  const desks = drawUpAgenda(contest, journal, flags, say);
  const toPlay = desks.flatMap(({ assignments }) => assignments).reduce((sum, { mazes }) => sum + mazes.length, 0);
  const kept = contest.entrants.length * contest.mazes.length - toPlay;
  say(`Playing ${countOf(toPlay, 'run')}${kept > 0 ? `, and keeping ${countOf(kept, 'run')} from before` : ''}.`);
  const bar = new ProgressBar(toPlay);
  try {
    await new Referee(contest, { journal, bar, jobs: flags.jobs, signal }).play(desks);
  } finally {
    bar.stop();
    if (signal.aborted) say('Stopped. The same command goes on from here.');
  }
}

function say(line: string): void {
  console.error(printable(line));
}
