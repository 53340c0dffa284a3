import { type Result, refuse } from '../../../protocol/refusal.ts';
import { shortestLength } from '../../distance.ts';
import { cornerEnds } from '../../ends.ts';
import { type Draft, type Given, type MazeFile, settle, squaresOf } from '../draft.ts';
import type { Header } from '../header.ts';
import { borderOf, gapsOf, isFloor, isMarked } from './conventions.ts';

/** Below these sizes, a border of one digit is as likely to be a way round as a wall. Most authors' wall is 1. */
const LEAST_SIDE_WALLED_BY_ONES = 5;
const LEAST_SIDE_WALLED_BY_ZEROS = 7;
const MOST_GAP_SHARE = 0.2;

/** Authors disagree on which digit is the wall. Reads a grid of 0 and 1 where all the evidence points one way. */
export function readDigits(oneIsFloor: Draft, oneIsWall: Draft, header: Header, given: Given): Result<MazeFile> {
  const both = [oneIsFloor, oneIsWall];
  const marked = isMarked(oneIsWall);
  const corners = squaresOf(cornerEnds(oneIsWall));
  const openAtCorners = marked ? [] : both.filter((draft) => corners.every((corner) => isFloor(draft, corner)));
  if (header.isTwoLines && !marked && openAtCorners[0] !== oneIsWall) return settle(oneIsFloor, given);

  const leadsOut = (draft: Draft): boolean => {
    const read = settle(draft, given);
    return read.ok && shortestLength(read.value.maze) !== null;
  };
  const endsAreSaid = marked || header.mayPlaceEnds || Boolean(given.entrance && given.exits);
  const side = Math.min(oneIsWall.width, oneIsWall.height);
  const walledIn = both.filter(
    (draft) =>
      hasOuterWall(draft) &&
      (draft === oneIsWall || (side >= LEAST_SIDE_WALLED_BY_ZEROS && isRoomy(draft) && leadsOut(draft))),
  );
  const leadsGapToGap = side >= LEAST_SIDE_WALLED_BY_ONES && walledIn.some(leadsOut);
  const evidence = new Set([
    ...walledIn,
    ...(endsAreSaid || leadsGapToGap ? [] : openAtCorners),
    ...squaresOf(given).flatMap((end) => onlyOne(both.filter((draft) => isFloor(draft, end)))),
  ]);
  if (evidence.size === 0 && marked && leadsOut(oneIsWall) && !leadsOut(oneIsFloor)) evidence.add(oneIsWall);
  const [chosen] = onlyOne([...evidence]);
  if (chosen) return settle(chosen, given);
  return refuse(
    'bad_maze',
    'Nothing here settles whether 1 is wall or floor. Give --format digits if 1 is wall, or --format binary if 1 is floor.',
  );
}

function onlyOne(drafts: Draft[]): Draft[] {
  return drafts.length === 1 ? drafts : [];
}

function hasOuterWall(draft: Draft): boolean {
  const { width, height } = draft;
  const gaps = gapsOf(draft);
  const isCornerOpen = gaps.some(({ x, y }) => (x === 0 || x === width - 1) && (y === 0 || y === height - 1));
  return (
    Math.min(width, height) > 2 && !isCornerOpen && gaps.length <= Math.max(2, MOST_GAP_SHARE * borderOf(draft).length)
  );
}

/** A few blocks on an open field also have a border of one digit, but little of the other inside it. */
function isRoomy({ cells, width, height }: Draft): boolean {
  return cells.reduce((total, cell) => total + cell, 0) >= 0.4 * (width - 2) * (height - 2);
}
