import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { CamelCasePlugin, Kysely, type SqliteDatabase, SqliteDialect } from 'kysely';
import type { Database, RunWrite } from './database.ts';
import { migrate } from './migrations/index.ts';
import type { Tables } from './schema.ts';

export const SQLITE_FILE = 'mazerace.sqlite';

/** Waiting for a lock stops the whole server, so it is kept short. */
const LOCK_WAIT_MS = 1000;
/** Lists of different lengths make different statements, so there is no end to them. */
const STATEMENTS_KEPT = 200;

/** With no folder, the database lives in memory. */
export async function openSqlite(folder: string | undefined, powerSafe: boolean): Promise<Database> {
  // The file holds hidden mazes, so other users of the machine are kept out.
  if (folder !== undefined) mkdirSync(folder, { recursive: true, mode: 0o700 });
  const sqlite = new Sqlite(folder === undefined ? ':memory:' : join(folder, SQLITE_FILE), { timeout: LOCK_WAIT_MS });
  const db = new Kysely<Tables>({
    dialect: new SqliteDialect({ database: keepingStatements(sqlite) }),
    plugins: [new CamelCasePlugin()],
  });
  try {
    sqlite.pragma('journal_mode = WAL');
    sqlite.pragma(`synchronous = ${powerSafe ? 'FULL' : 'NORMAL'}`);
    // Kysely gives SQLite's migrations no transaction, and a kill must not leave half of one.
    sqlite.exec('begin immediate');
    await migrate(db);
    sqlite.exec('commit');
  } catch (error) {
    sqlite.close();
    throw error;
  }
  const commit = prepareCommit(sqlite);
  return {
    db,
    // Borrowing Kysely's one connection keeps this out of the middle of its transactions.
    writeRuns: (writes) => db.connection().execute(async () => commit(writes)),
    close: () => db.destroy(),
  };
}

/** Copies a data folder's database, consistently, while a server may be writing to it. */
export function backUpSqlite(folder: string, toFolder: string): void {
  const sqlite = new Sqlite(join(folder, SQLITE_FILE), { fileMustExist: true });
  try {
    mkdirSync(toFolder, { recursive: true, mode: 0o700 });
    sqlite.prepare('vacuum into ?').run(join(toFolder, SQLITE_FILE));
  } finally {
    sqlite.close();
  }
}

/** Kysely prepares each query anew, which takes longer than running it, and holds memory until the next collection. */
function keepingStatements(sqlite: Sqlite.Database): SqliteDatabase {
  const statements = new Map<string, Sqlite.Statement>();
  return {
    close: () => sqlite.close(),
    prepare(text) {
      if (statements.size >= STATEMENTS_KEPT) statements.clear();
      const statement = statements.get(text) ?? sqlite.prepare(text);
      statements.set(text, statement);
      return statement;
    },
  };
}

/** Every move passes through here, so the statements are prepared once, and not built by Kysely each time. */
function prepareCommit(sqlite: Sqlite.Database): (writes: readonly RunWrite[]) => boolean[] {
  const advance = sqlite.prepare(`
    update runs set version = version + 1, moves = ?, latest_seq = ?, east = ?, south = ?, tail = ?,
      note_count = ?, note_bytes = ?
    where id = ? and version = ?`);
  const end = sqlite.prepare('update runs set status = ?, path_length = ?, reason = ?, path = ? where id = ?');
  const addChunk = sqlite.prepare('insert into steps (run_id, after, steps) values (?, ?, ?)');
  const addNote = sqlite.prepare('insert into notes (run_id, place, json) values (?, ?, ?)');

  function store(write: RunWrite): boolean {
    const { id, version, moves, latestSeq, east, south, tail, chunk, notes, noteCount, noteBytes } = write;
    if (advance.run(moves, latestSeq, east, south, tail, noteCount, noteBytes, id, version).changes === 0) return false;
    if (write.status !== 'racing') end.run(write.status, write.pathLength, write.reason, write.path, id);
    if (chunk !== null) addChunk.run(id, moves - tail.length - chunk.length, chunk);
    let place = noteCount - notes.length;
    for (const note of notes) addNote.run(id, place++, note);
    return true;
  }
  return sqlite.transaction((writes: readonly RunWrite[]) => writes.map(store));
}
