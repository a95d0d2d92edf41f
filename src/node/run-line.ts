import { type Command, CommanderError } from 'commander';
import { messageOf } from '@/core/util/format';
import { declareCommandLine } from './commands/declare';
import type { CommandLine } from './commands/shared/client-command';
import {
  misplacedOptionsNote,
  scanLine,
  splitLine,
  noteUnknownCommand,
} from './commands/shared/command-line';
import { EXIT } from './exit-codes';
import { beginCommand, warn } from './terminal';

/** Before the line is parsed, so that the report also covers a usage error. */
async function openReport(program: Command, words: string[]): Promise<CommandLine['junit']> {
  const { command, options } = scanLine(program, words);
  const path = options.get('--junit');
  if (path === undefined || options.has('--help')) return undefined;
  return (await import('./commands/shared/junit')).openJunit(path, `mcp-lab ${command.name()}`);
}

/** Runs one command line, and sets `process.exitCode`. `onJson` is called first if the line has --json. */
export async function runLine(words: string[], onJson?: () => void): Promise<void> {
  const line = declareCommandLine();
  const { program } = line;
  beginCommand();
  try {
    const { own, serverCommand } = splitLine(program, words);
    line.serverCommand = serverCommand;
    const scanned = scanLine(program, own);
    if (scanned.options.has('--json')) onJson?.();
    line.junit = await openReport(program, own);
    const names = program.commands.map((command) => command.name());
    await noteUnknownCommand(names, own[0], serverCommand);
    const note = misplacedOptionsNote(scanned, serverCommand);
    if (note) warn(`mcp-lab: ${note}`);
    await program.parseAsync(own, { from: 'user' });
  } catch (error) {
    if (!(error instanceof CommanderError)) warn(`mcp-lab: ${messageOf(error)}`);
    process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : EXIT.couldNotRun;
  }
}
