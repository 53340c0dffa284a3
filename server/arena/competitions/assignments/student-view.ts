import type { LeaderboardRow, OwnWork, TaskView } from '../../../../shared/protocol/assignment-replies.ts';
import type { AssignmentMaze, StoredAssignment } from '../../../store/assignments/assignments.ts';
import { deadlinesOf } from '../../../store/assignments/deadlines.ts';
import type { StoredStudent } from '../../../store/assignments/students.ts';
import type { StudentWork } from '../../../store/assignments/submissions.ts';
import { weightsOf } from '../../access/visibility.ts';
import type { ServerContext } from '../../context.ts';
import { gradeStudent } from './grades.ts';
import { nicknameFor } from './nicknames.ts';
import { isReleasedTo, submissionViews } from './progress.ts';

// What a student is told, built field by field. Before the release none of it depends on a hidden maze or a run in one.

export function publicMazes({ mazes }: StoredAssignment): AssignmentMaze[] {
  return mazes.filter(({ hidden }) => !hidden);
}

export async function taskView(
  context: ServerContext,
  assignment: StoredAssignment,
  student: StoredStudent,
  leaderboard: LeaderboardRow[],
): Promise<TaskView> {
  const isOpen = context.clock.now() < deadlinesOf(assignment, student).closesAt;
  return {
    role: 'player',
    status: isOpen ? 'open' : assignment.releasedAt === null ? 'closed' : 'released',
    ...(await taskOf(context, assignment, publicMazes(assignment))),
    leaderboard,
  };
}

/** The part of an assignment that its teacher and its students both see. */
export async function taskOf(
  context: ServerContext,
  assignment: StoredAssignment,
  mazes: readonly AssignmentMaze[],
): Promise<Omit<TaskView, 'role' | 'status' | 'leaderboard'>> {
  const { id, name, rules, due, lateDays, latePercentPerDay, command, build, seconds, moveLimit } = assignment;
  const { task = '', starter = '{}' } = (await context.store.assignments.task(id)) ?? {};
  return {
    name,
    task,
    starter: JSON.parse(starter),
    rules,
    weights: weightsOf(assignment),
    due,
    late: lateDays === 0 ? null : { percentPerDay: latePercentPerDay, days: lateDays },
    command,
    build,
    mms: assignment.mms === 1,
    seconds,
    moveLimit,
    mazes: mazes.map(({ number, name, hidden, kind, width, height }) => ({
      number,
      name,
      hidden: hidden === 1,
      kind,
      width,
      height,
    })),
  };
}

export async function ownWorkView(context: ServerContext, work: StudentWork): Promise<OwnWork> {
  const { store, clock } = context;
  const { assignment, student, submissions } = work;
  const now = clock.now();
  const job = submissions.at(-1)?.jobs.findLast(({ hidden }) => !hidden);
  const grade = isReleasedTo(work, now) ? (await gradeStudent(context, work)).grade : undefined;
  return {
    id: student.id,
    name: student.name,
    nickname: student.nickname === null ? null : nicknameFor(student.nickname),
    ...deadlinesOf(assignment, student),
    submissions: submissionViews(work),
    ahead: job?.status === 'waiting' ? await store.jobs.countAhead(job, now) : null,
    hasRunner: (await store.runners.count(now)) > 0,
    setback: job?.setback ?? null,
    grade: grade
      ? { marks: grade.marks, total: grade.total, reason: student.adjustment === null ? undefined : student.reason }
      : null,
    reveal: grade !== undefined && assignment.reveal === 1,
  };
}
