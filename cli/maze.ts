import type { Command } from 'commander';
import * as draw from './maze/draw.ts';
import * as info from './maze/info.ts';
import { addExamples } from './options.ts';

export function define(command: Command): void {
  command.description('read, draw, convert, generate and solve mazes');
  for (const [name, subcommand] of Object.entries({ info, draw })) subcommand.define(command.command(name));
  addExamples(command, 'mazerace maze draw first-steps');
}
