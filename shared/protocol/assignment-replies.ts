import { z } from 'zod';
import type { Feedback } from '../feedback/feedback.ts';
import { MAZE_KINDS } from '../maze/maze.ts';
import { filesSchema, latePolicySchema } from './assignment-requests.ts';
import { countSchema, raceWeightsSchema, rulesSchema, timeSchema, warningsSchema } from './schemas.ts';

export const studentKeySchema = z.object({ id: z.string(), name: z.string(), key: z.string() });
export type StudentKey = z.output<typeof studentKeySchema>;

/** The only time that the keys are shown: the server keeps their hashes. */
export const openedAssignmentSchema = z.object({
  id: z.string(),
  hostKey: z.string(),
  students: z.array(studentKeySchema),
  warnings: warningsSchema,
});
export type OpenedAssignment = z.output<typeof openedAssignmentSchema>;

export const assignmentSummarySchema = z.object({
  id: z.string(),
  name: z.string(),
  rules: rulesSchema,
  due: timeSchema,
  createdAt: timeSchema,
  releasedAt: timeSchema.nullable(),
});
export type AssignmentSummary = z.output<typeof assignmentSummarySchema>;

export const feedbackSchema = z
  .looseObject({ title: z.string(), marks: z.number() })
  .describe('What a feedback page shows: each run with its marks, replay and log.') as unknown as z.ZodType<Feedback>;

const mazeSchema = z.object({
  number: countSchema.describe('Counts from 1, with the public mazes first.'),
  name: z.string(),
  hidden: z.boolean(),
  kind: z.enum(MAZE_KINDS),
  width: countSchema,
  height: countSchema,
});
export type AssignmentMazeView = z.output<typeof mazeSchema>;

const leaderboardRowSchema = z.object({ rank: countSchema, nickname: z.string(), marks: z.number() });
export type LeaderboardRow = z.output<typeof leaderboardRowSchema>;

const taskShape = {
  name: z.string(),
  task: z.string(),
  starter: z.record(z.string(), z.string()),
  rules: rulesSchema,
  weights: raceWeightsSchema,
  due: timeSchema.describe("The class's deadline."),
  late: latePolicySchema.nullable(),
  command: z.string().nullable(),
  build: z.string().nullable(),
  mms: z.boolean(),
  seconds: z.number(),
  moveLimit: countSchema.nullable(),
  mazes: z.array(mazeSchema).describe('A student gets only the public ones.'),
  leaderboard: z.array(leaderboardRowSchema).describe("Each student's latest marks on the public mazes."),
};

const deadlineShape = {
  due: timeSchema.describe("This student's deadline."),
  closesAt: timeSchema.describe('When the last of the late days ends.'),
};

/**
 * A submission that is `replaced` was still waiting when a newer one came, and is not played. One that is `stuck` has
 * been given up by the runners, and waits for its teacher.
 */
export const submissionSchema = z.object({
  number: countSchema.describe('Counts from 1 for each student.'),
  handedInAt: timeSchema,
  daysLate: countSchema,
  status: z.enum(['waiting', 'running', 'done', 'replaced', 'stuck']),
  marks: z.number().nullable().describe('On the public mazes. Null until it is done, and if no maze is public.'),
  problem: z.string().nullable().describe('Why it could not play at all, such as a build that failed.'),
});
export type SubmissionView = z.output<typeof submissionSchema>;

export const submissionDetailSchema = submissionSchema.extend({
  files: filesSchema,
  feedback: feedbackSchema
    .nullable()
    .describe('On the public mazes. Null until it is done, and if its runs were deleted to make room.'),
});
export type SubmissionDetail = z.output<typeof submissionDetailSchema>;

const taskSchema = z.object({
  role: z.literal('player'),
  status: z.enum(['open', 'closed', 'released']).describe('For this student.'),
  ...taskShape,
});
export type TaskView = z.output<typeof taskSchema>;

export const ownWorkSchema = z.object({
  id: z.string(),
  name: z.string(),
  nickname: z.string().nullable().describe('Given with the first submission.'),
  ...deadlineShape,
  submissions: z.array(submissionSchema).describe('Oldest first. The last one counts.'),
  ahead: countSchema.nullable().describe('How many submissions go before the one that waits. Null if none waits.'),
  hasRunner: z.boolean().describe('Whether any runner is there to mark it.'),
  setback: z.string().nullable().describe('Why a runner could not finish the last submission on the public mazes.'),
  grade: z
    .object({
      marks: z.number(),
      total: z.number(),
      reason: z.string().optional().describe('Present if the teacher has adjusted the total.'),
    })
    .nullable()
    .describe('Null until the release.'),
  reveal: z.boolean().describe('Whether the feedback shows the hidden mazes. False while there is no grade.'),
});
export type OwnWork = z.output<typeof ownWorkSchema>;

export const studentSchema = z.object({
  id: z.string(),
  name: z.string(),
  email: z.string().nullable(),
  nickname: z.string().nullable(),
  ...deadlineShape,
  hasOwnDue: z.boolean(),
  latest: submissionSchema.nullable().describe('The submission that counts. Null if nothing was handed in.'),
  isMarking: z.boolean().describe('Whether anything of theirs is still to be played.'),
  isStuck: z.boolean().describe('Whether that has failed too often, and is not tried until it is marked again.'),
  setback: z.string().nullable().describe('Why a runner did not finish the work that still waits.'),
  marks: z.number().nullable().describe('Over all the mazes. Null until the hidden ones have been played.'),
  style: z.number().nullable(),
  latePenalty: z.number(),
  adjustment: z.string().nullable(),
  reason: z.string(),
  total: z.number().nullable().describe('Marks and style, after the late penalty and the adjustment.'),
});
export type StudentView = z.output<typeof studentSchema>;

export const studentDetailSchema = studentSchema.extend({
  submissions: z.array(submissionSchema),
  feedback: feedbackSchema.nullable().describe('The last submission on every maze that it has played, hidden or not.'),
  races: z.array(z.string()).describe("The race of each of the feedback's runs. The host's key opens it."),
  earlierMarks: z
    .array(z.object({ marks: z.number(), replacedAt: timeSchema }))
    .describe('What the last submission had before each time that it was marked again.'),
});
export type StudentDetail = z.output<typeof studentDetailSchema>;

const outageSchema = z.object({ from: timeSchema, to: timeSchema, deadline: timeSchema });
export type Outage = z.output<typeof outageSchema>;

export const classSchema = z.object({
  role: z.literal('host'),
  id: z.string(),
  status: z.enum(['open', 'marking', 'marked', 'released']),
  ...taskShape,
  createdAt: timeSchema,
  expiresAt: timeSchema.nullable(),
  releasedAt: timeSchema.nullable(),
  reveal: z.boolean(),
  platform: z.string().nullable().describe('Whose gradebook it has. Null if it has none.'),
  queue: z.object({ waiting: countSchema, running: countSchema, runners: countSchema }),
  outages: z.array(outageSchema).describe('Times in the hour before a deadline in which no server was up.'),
  students: z.array(studentSchema).describe('In the order of the roster.'),
});
export type ClassView = z.output<typeof classSchema>;

export const assignmentSchema = z.discriminatedUnion('role', [classSchema, taskSchema]);
export type AssignmentView = z.output<typeof assignmentSchema>;
