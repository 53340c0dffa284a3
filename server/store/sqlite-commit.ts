import { batches } from './batches.ts';
import type { RunWrite } from './database.ts';
import type { SqliteConnection } from './sqlite-connection.ts';

/** A call to the driver costs as much as the row that it updates, so this many heads share one. */
export const HEADS_PER_STATEMENT = 50;

/** A statement tells only how many of its writes won. */
class UnknownLoserError extends Error {}

/** Every move passes through here, so the statements are prepared once, and not built by Kysely each time. */
export function prepareCommit(sqlite: SqliteConnection): (writes: readonly RunWrite[]) => boolean[] {
  const advanceByCount = Array.from({ length: HEADS_PER_STATEMENT }, (_, place) =>
    sqlite.prepare(`
      update runs set version = version + 1, moves = column3, latest_seq = column4, east = column5, south = column6,
        tail = column7, note_count = column8, note_bytes = column9
      from (values ${Array(place + 1).fill('(?, ?, ?, ?, ?, ?, ?, ?, ?)')})
      where id = column1 and version = column2`),
  );
  const score = sqlite.prepare(
    'update runs set status = ?, path_length = ?, cost = ?, reason = ?, path = ? where id = ?',
  );
  const timeWalk = sqlite.prepare('update runs set walk_ends_at = ? where id = ?');
  const addChunk = sqlite.prepare('insert into steps (run_id, after, steps) values (?, ?, ?)');
  const addNote = sqlite.prepare('insert into notes (run_id, place, json) values (?, ?, ?)');

  /** Whether they all won, or all lost. It throws if only some did. */
  function advanceHeads(writes: readonly RunWrite[]): boolean {
    const values: unknown[] = [];
    for (const { id, version, moves, latestSeq, east, south, tail, noteCount, noteBytes } of writes)
      values.push(id, version, moves, latestSeq, east, south, tail, noteCount, noteBytes);
    const won = advanceByCount[writes.length - 1]?.run(values).changes;
    if (won !== 0 && won !== writes.length) throw new UnknownLoserError();
    return won !== 0;
  }

  function storeRest(write: RunWrite): void {
    const { id, moves, tail, chunk, notes, noteCount } = write;
    if (write.status !== 'racing' || write.cost !== null) {
      score.run([write.status, write.pathLength, write.cost, write.reason, write.path, id]);
    }
    if (write.walkEndsAt !== null) timeWalk.run([write.walkEndsAt, id]);
    if (chunk !== null) addChunk.run([id, moves - tail.length - chunk.length, chunk]);
    let place = noteCount - notes.length;
    for (const note of notes) addNote.run([id, place++, note]);
  }

  function commit(writes: readonly RunWrite[], headsPerStatement: number): boolean[] {
    return sqlite.transaction(() => {
      const won: boolean[] = [];
      for (const batch of batches(writes, headsPerStatement)) {
        const hasWon = advanceHeads(batch);
        for (const write of batch) {
          if (hasWon) storeRest(write);
          won.push(hasWon);
        }
      }
      return won;
    });
  }

  return (writes) => {
    try {
      return commit(writes, HEADS_PER_STATEMENT);
    } catch (error) {
      if (error instanceof UnknownLoserError) return commit(writes, 1);
      throw error;
    }
  };
}
