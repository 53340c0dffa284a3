import { printable } from '../../shared/protocol/name.ts';
import { countOf, describeFailure, formatEstimate, formatTable } from '../batch/wording.ts';
import type { Comparison, Evaluation, ScoredRun, Summary } from './evaluation.ts';

/** The evaluation for a terminal. The verdict comes last, where the eye is. */
export function describeEvaluation(evaluation: Evaluation, worstCount: number): string {
  const { against } = evaluation;
  const parts = [
    describeWorst(evaluation.runs, worstCount),
    describeGroups(evaluation),
    [describeTotal(evaluation), ...(against ? describeComparison(evaluation, against) : [])],
  ];
  return parts
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.map(printable).join('\n'))
    .join('\n\n');
}

function describeWorst(runs: readonly ScoredRun[], count: number): string[] {
  const worst = runs
    .filter(({ marks }) => marks < 100)
    .toSorted((a, b) => a.marks - b.marks)
    .slice(0, count);
  const lines = worst.flatMap((run, place) => {
    const { marks, maze, moves, pathLength, shortest, lastErrors, repeat } = run;
    const story =
      run.status === 'finished'
        ? `${countOf(moves, 'move')} and a path of ${pathLength}, where ${shortest} would do.`
        : describeFailure(run);
    const isNews = worst.findIndex((other) => other.lastErrors === lastErrors) === place;
    const below = [...(isNews ? quoteErrors(run) : []), repeat].map((line) => `       ${line}`);
    return [`${marks.toFixed(1).padStart(5)}  ${maze}: ${story}`, ...below];
  });
  return lines.length > 0 ? ['The worst runs, each with the command that repeats it:', ...lines] : [];
}

function describeGroups({ groups, against }: Evaluation): string[] {
  const rivals = against?.groups.map(marksOf) ?? [];
  return formatTable([
    ['finished', 'marks', ...(against ? ['rival'] : []), 'kind of maze'],
    ...groups.map((row, at) => [`${row.finished}/${row.mazes}`, marksOf(row), ...rivals.slice(at, at + 1), row.group]),
  ]);
}

function describeTotal(evaluation: Evaluation): string {
  const { player, finished, mazes, margin, skipped } = evaluation;
  const interval = margin === null ? '' : ' (95% interval)';
  const leftOut = skipped.length > 0 ? ` Left out: ${countOf(skipped.length, 'file')}.` : '';
  return `${player}: ${marksOf(evaluation)} marks${interval}, finished ${finished} of ${countOf(mazes, 'maze')}.${leftOut}`;
}

function describeComparison({ player }: Evaluation, rival: Comparison): string[] {
  const { gap, gapMargin, tooClose, wins, ties, losses } = rival;
  const lead = `${formatEstimate({ mean: Math.abs(gap), margin: gapMargin })} marks ${gap < 0 ? 'behind' : 'ahead'}`;
  const advice = wins + losses === 0 ? 'They earn the same on every maze.' : 'More mazes may tell.';
  // A rival that cannot even start is no measure of anything.
  const [failure] = rival.finished === 0 ? rival.runs : [];
  return [
    `${rival.player}: ${marksOf(rival)} marks, finished ${rival.finished}.`,
    ...(failure ? [`  ${describeFailure(failure)}`, ...quoteErrors(failure).map((line) => `  ${line}`)] : []),
    `Maze for maze, ${player} is ${lead}: better on ${wins}, level on ${ties}, worse on ${losses}.`,
    tooClose ? `The two are too close to call. ${advice}` : `${gap > 0 ? player : rival.player} is better.`,
  ];
}

function marksOf({ marks, margin }: Summary): string {
  return formatEstimate({ mean: marks, margin });
}

function quoteErrors({ lastErrors }: ScoredRun): string[] {
  return lastErrors?.split('\n').map((line) => `| ${line.replaceAll('\t', '  ')}`) ?? [];
}
