import { ArenaStore } from './arena.ts';
import { AssignmentStore } from './assignments/assignments.ts';
import { AssignmentErasureStore } from './assignments/erasure.ts';
import { JobResultStore } from './assignments/job-races.ts';
import { JobStore } from './assignments/jobs.ts';
import { RunnerStore } from './assignments/runners.ts';
import { StudentStore } from './assignments/students.ts';
import { SubmissionStore } from './assignments/submissions.ts';
import { BotPlanStore } from './bot-plans.ts';
import { CompetitionStore } from './competitions.ts';
import type { Database } from './database.ts';
import { EntrantStore } from './entrants.ts';
import { ErasureStore } from './erasure.ts';
import type { FailureListener } from './failure.ts';
import { type CommitListener, GroupCommit } from './group-commit.ts';
import { GuestRaceStore } from './guest-races.ts';
import { GuestUsageStore } from './guest-usage.ts';
import { LadderStore } from './ladder.ts';
import { LadderRaceStore } from './ladder-races.ts';
import { LobbyStore } from './lobby.ts';
import { MazeHoldStore } from './mazes.ts';
import { PlannedRunStore } from './planned-runs.ts';
import { PracticeRaceStore } from './practice-races.ts';
import { RaceScheduleStore } from './race-schedule.ts';
import { RaceStore } from './races.ts';
import { RematchStore } from './rematches.ts';
import { RunLog } from './run-log.ts';
import { type RunHead, RunStore } from './runs.ts';
import { SeatStore } from './seats.ts';
import { PauseStore } from './tournament-pauses.ts';
import { RoundStore } from './tournament-rounds.ts';
import { TournamentStore } from './tournaments.ts';

export interface StoreOptions {
  /** PostgreSQL. It wins over `dataFolder`. */
  readonly databaseUrl?: string;
  /** SQLite. With neither, everything is kept in memory. */
  readonly dataFolder?: string;
  /** Has SQLite wait for the disk at every commit, as PostgreSQL does anyway. */
  readonly powerSafe?: boolean;
}

/** The truth about every race. All that a server holds in memory is a copy. */
export class Store {
  readonly arena: ArenaStore;
  readonly races: RaceStore;
  readonly raceSchedule: RaceScheduleStore;
  readonly guestRaces: GuestRaceStore;
  readonly guestUsage: GuestUsageStore;
  readonly mazeHolds: MazeHoldStore;
  readonly practiceRaces: PracticeRaceStore;
  readonly lobby: LobbyStore;
  readonly seats: SeatStore;
  readonly rematches: RematchStore;
  readonly runs: RunStore;
  readonly botPlans: BotPlanStore;
  readonly plannedRuns: PlannedRunStore;
  readonly competitions: CompetitionStore;
  readonly entrants: EntrantStore;
  readonly tournaments: TournamentStore;
  readonly rounds: RoundStore;
  readonly pauses: PauseStore;
  readonly ladder: LadderStore;
  readonly ladderRaces: LadderRaceStore;
  readonly assignments: AssignmentStore;
  readonly students: StudentStore;
  readonly submissions: SubmissionStore;
  readonly jobs: JobStore;
  readonly jobResults: JobResultStore;
  readonly runners: RunnerStore;
  readonly erasure: ErasureStore;
  readonly assignmentErasure: AssignmentErasureStore;
  readonly #database: Database;
  readonly #commits: GroupCommit;

  private constructor(database: Database, onCommit?: CommitListener) {
    const { db } = database;
    this.arena = new ArenaStore(db);
    this.races = new RaceStore(db);
    this.raceSchedule = new RaceScheduleStore(db);
    this.guestRaces = new GuestRaceStore(db);
    this.guestUsage = new GuestUsageStore(db);
    this.mazeHolds = new MazeHoldStore(db);
    this.practiceRaces = new PracticeRaceStore(db);
    this.lobby = new LobbyStore(db);
    this.seats = new SeatStore(db);
    this.rematches = new RematchStore(db);
    this.botPlans = new BotPlanStore(db);
    this.runs = new RunStore(db, this.botPlans);
    this.competitions = new CompetitionStore(db);
    this.entrants = new EntrantStore(db);
    this.tournaments = new TournamentStore(db);
    this.rounds = new RoundStore(db);
    this.pauses = new PauseStore(db);
    this.ladder = new LadderStore(db);
    this.ladderRaces = new LadderRaceStore(db);
    this.assignments = new AssignmentStore(db);
    this.students = new StudentStore(db);
    this.submissions = new SubmissionStore(database);
    this.jobs = new JobStore(db);
    this.jobResults = new JobResultStore(db);
    this.runners = new RunnerStore(db);
    this.erasure = new ErasureStore(database);
    this.assignmentErasure = new AssignmentErasureStore(database);
    this.#database = database;
    this.#commits = new GroupCommit(
      { writeRuns: (writes) => database.writeRuns(writes).finally(() => this.guestUsage.noteGrowth(writes)) },
      onCommit,
    );
    this.plannedRuns = new PlannedRunStore(db, this.#commits);
  }

  static async open(
    { databaseUrl, dataFolder, powerSafe = false }: StoreOptions,
    onCommit?: CommitListener,
    onFailure?: FailureListener,
  ): Promise<Store> {
    const database = databaseUrl
      ? await (await import('./postgres.ts')).openPostgres(databaseUrl, onFailure)
      : await (await import('./sqlite.ts')).openSqlite(dataFolder, powerSafe, onFailure);
    return new Store(database, onCommit);
  }

  logAt(head: RunHead): RunLog {
    return new RunLog(this.#commits, head);
  }

  hurryNextCommit(): void {
    this.#commits.hurry();
  }

  close(): Promise<void> {
    return this.#database.close();
  }
}
