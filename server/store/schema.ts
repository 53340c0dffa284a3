import { type Generated, type Kysely, PostgresAdapter, type Selectable } from 'kysely';
import type { MazeKind } from '../../shared/maze/maze.ts';
import type { Steps } from '../../shared/maze/steps.ts';
import type { RulesName } from '../../shared/rules/index.ts';
import type { Closure, RaceStatus, RunStatus } from '../../shared/rules/outcome.ts';
import type { AssignmentTables } from './assignments/tables.ts';
import type { CompetitionKind, Competitions, Entrants, Results, Rounds, Tournaments } from './competition-tables.ts';
import type { LadderEntries, LadderRatings } from './ladder-tables.ts';

/** SQLite has no booleans. Times, likewise, are milliseconds since 1970 in both databases. */
export type Flag = 0 | 1;

export function flag(value: boolean): Flag {
  return value ? 1 : 0;
}

interface Mazes {
  /** A hash of the maze and its optimum, so that an identical maze is stored once. Version 1 gave random ids. */
  id: string;
  kind: MazeKind;
  width: number;
  height: number;
  shortest: number;
  /** The best that a run can do here, under the rules that the maze is raced by. Marks are measured against it. */
  optimum: number;
  /** A `MazeJson`, as `packMaze` compresses it. */
  packed: Uint8Array;
}

/** Keeps a maze while its competition is being opened or deleted. */
interface MazeHolds {
  mazeId: string;
  holder: string;
  until: number;
}

interface Races {
  /** The order of opening, which pages the lobby. */
  number: Generated<number>;
  id: string;
  name: string | null;
  status: RaceStatus;
  mazeId: string;
  hostKeyHash: string | null;
  players: number;
  joined: number;
  bots: number;
  moveLimit: number;
  seconds: number;
  pace: number;
  botPace: number;
  sealed: Flag;
  competitionId: string | null;
  rules: Generated<RulesName>;
  createdAt: number;
  startsAt: number | null;
  deadline: number | null;
  movesWeight: Generated<number>;
  pathWeight: Generated<number>;
  styleWeight: Generated<number>;
  closure: Closure | null;
  /** Grows when a seat, a name or a key is taken away, so that a server sees when to check who is in the race. */
  removals: Generated<number>;
  /** The latest rematch of this race. */
  rematchId: string | null;
  /** It may have been deleted since. */
  rematchOf: string | null;
  /** Set if it was opened without the admin key. Only such a race is ever deleted to make room. */
  guest: Generated<Flag>;
  /** What a guest's race adds to `GuestUsage`. */
  countedBytes: number | null;
  /** When it was found finished, and measured for the last time. */
  countedAt: number | null;
  /** Cleared by whatever changes its size, so that it is measured again. */
  measured: Generated<Flag>;
  /** Set while it is deleted in slices. No read of races gives it then. */
  deleting: Generated<Flag>;
  /** Once it has started: when a server next looks whether it is over. Null once it has been seen to be. */
  reviewAt: Generated<number | null>;
  /** Set while its house bots have no plans. Until then, one server has the lease to work them out. */
  planningUntil: number | null;
}

/** The head of a run's log. Every write names the `version` that it follows, so each version is written once. */
interface Runs {
  id: Generated<number>;
  raceId: string;
  seat: number;
  name: string;
  bot: string | null;
  /** Null outside a competition, and once the entrant is erased. */
  entrantId: number | null;
  tokenHash: string | null;
  /** The connection that last took the seat. */
  holder: string | null;
  /** Until when the race waits for this run's first move. */
  awaitedUntil: number;
  version: Generated<number>;
  /** `racing` from the outset: a run is `waiting` only in that its race is. */
  status: Generated<RunStatus>;
  moves: Generated<number>;
  latestSeq: Generated<number>;
  /** Where the run stands, as an offset from the entrance. */
  east: Generated<number>;
  south: Generated<number>;
  /** The latest steps. The earlier ones are in `steps`. */
  tail: Generated<Steps>;
  noteCount: Generated<number>;
  noteBytes: Generated<number>;
  pathLength: number | null;
  /** What the race ranks it by. A run that is still racing has one if it would finish by stopping. */
  cost: number | null;
  reason: string | null;
  path: Steps | null;
  /** In a paced race, when its latest step is due. A walk is stored at once, and takes its time afterwards. */
  walkEndsAt: number | null;
  /** Set once its race has been reviewed since it ended. */
  endReviewed: Generated<Flag>;
  /** For a house bot: the plan that holds its steps and its path. It has made the first `moves` of them. */
  planId: string | null;
  /** The time between the plan's moves, and when the last is due. */
  planPace: number | null;
  planEndsAt: number | null;
}

/** A house bot's whole run, with how it ends. All identical runs share it, in any race. */
interface BotPlans {
  id: string;
  status: RunStatus;
  moves: number;
  east: number;
  south: number;
  pathLength: number | null;
  cost: number | null;
  reason: string | null;
  /** A `PlanBody`, as `packPlan` compresses it. */
  packed: Uint8Array;
}

interface StepChunks {
  runId: number;
  /** How many of the run's steps come before these. */
  after: number;
  steps: Steps;
}

interface Notes {
  runId: number;
  place: number;
  /** A `Note`. */
  json: string;
}

/** One row, for the whole arena. */
interface ArenaTable {
  /** When a server was last known to be up, and able to write. */
  beatAt: number;
  adminKeyHash: string | null;
}

/** One row: what guests' races take. */
interface GuestUsage {
  /** The sum of `countedBytes` over the races that have a `countedAt`. */
  finishedBytes: number;
  /** The same over the others. */
  unfinishedBytes: number;
  checkedAt: number;
}

export interface Tables extends AssignmentTables {
  arena: ArenaTable;
  guestUsage: GuestUsage;
  mazes: Mazes;
  mazeHolds: MazeHolds;
  races: Races;
  runs: Runs;
  steps: StepChunks;
  notes: Notes;
  botPlans: BotPlans;
  competitions: Competitions;
  entrants: Entrants;
  results: Results;
  tournaments: Tournaments;
  rounds: Rounds;
  ladderEntries: LadderEntries;
  ladderRatings: LadderRatings;
}

export type Db = Kysely<Tables>;

export function isPostgres(db: Db): boolean {
  return db.getExecutor().adapter instanceof PostgresAdapter;
}

export type GuestUsageRow = Selectable<GuestUsage>;
export type MazeRow = Selectable<Mazes>;
export type MazeFacts = Pick<MazeRow, 'kind' | 'width' | 'height' | 'shortest' | 'optimum'>;
/** `competitionKind` and `private` are null for a race outside any competition. */
export type RaceRow = Selectable<Races> & MazeFacts & { competitionKind: CompetitionKind | null; private: Flag | null };
export type RunRow = Selectable<Runs>;
export type BotPlanRow = Selectable<BotPlans>;
export type CompetitionRow = Selectable<Competitions>;
export type TournamentRow = CompetitionRow & Selectable<Tournaments>;
export type RoundRow = Selectable<Rounds> & MazeFacts;
export type EntrantRow = Selectable<Entrants>;
export type ResultRow = Selectable<Results>;
