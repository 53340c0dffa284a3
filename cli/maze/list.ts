import type { Command } from 'commander';
import { addExamples } from '../options.ts';
import { readLibrary } from './library.ts';
import { twoColumns } from './output.ts';

export function define(command: Command): void {
  command
    .description("list the library's mazes, easiest first; an id serves wherever a maze file does")
    .option('--json', 'print one JSON value')
    .action(list);
  addExamples(command, 'mazerace maze list');
}

function list({ json }: { json?: boolean }): void {
  const library = readLibrary();
  console.log(json ? JSON.stringify(library) : twoColumns(library.map(({ id, reason }) => [id, reason])).join('\n'));
}
