import { Option } from 'commander';
import { WRITE_FORMATS } from '../../shared/maze/formats/index.ts';
import type { Limits } from '../../shared/protocol/limits.ts';

export function toOption(description: string): Option {
  return new Option('--to <format>', description).choices(WRITE_FORMATS);
}

export function printMazeFile(text: string, format: string, { mazeFileBytes }: Limits): void {
  process.stdout.write(text);
  if (format !== 'svg' && text.length > mazeFileBytes) {
    console.error(`This file is past the limit for reading one. Read it with --limit mazeFileBytes=${text.length}.`);
  }
}

export function twoColumns(rows: readonly (readonly [string, string])[]): string[] {
  const width = Math.max(...rows.map(([name]) => name.length));
  return rows.map(([name, text]) => `${name.padEnd(width)}  ${text}`);
}

/** For a command's help: what each name in a list stands for. */
export function helpSection(title: string, entries: ReadonlyMap<string, { summary: string }>): string {
  return [`\n${title}:`, ...twoColumns([...entries].map(([name, { summary }]) => [name, summary]))].join('\n  ');
}
