import { type ReadOptions, readMaze } from '../../shared/maze/formats/index.ts';
import { makeMazeJson } from '../../shared/maze/maze-json.ts';
import { formatSquare } from '../../shared/maze/square.ts';

/** What a file was read as, in one line to compare: "0,0 > 2,2: .#./.../.#.", or else the refusal's message. */
export function reading(text: string, options?: ReadOptions) {
  const read = readMaze(text, options);
  if (!read.ok) return read.error.message;
  const { entrance, exits, rows } = makeMazeJson(read.value.maze);
  return `${formatSquare(entrance)} > ${exits.map(formatSquare).join(' ')}: ${rows.join('/')}`;
}
