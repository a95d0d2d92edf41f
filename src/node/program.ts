import { CommanderError } from 'commander';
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
import { printJsonFailure, warn } from './terminal';

const line = declareCommandLine();
const { program } = line;

// A reader such as `head` may close the pipe early. The exit code still has to tell the outcome.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE') return;
  warn(`mcp-lab: The output could not be written: ${error.message}`);
  process.exit(EXIT.couldNotRun);
});
// With stderr closed there is nowhere to report to, and the work can still be finished.
process.stderr.on('error', () => {});

/** Before the line is parsed, so that the report also covers a usage error. */
async function openReport(words: string[]): Promise<CommandLine['junit']> {
  const { command, options } = scanLine(program, words);
  const path = options.get('--junit');
  if (path === undefined || options.has('--help')) return undefined;
  return (await import('./commands/shared/junit')).openJunit(path, `mcp-lab ${command.name()}`);
}

try {
  const { own, serverCommand } = splitLine(program, process.argv.slice(2));
  line.serverCommand = serverCommand;
  const scanned = scanLine(program, own);
  // At the exit, so that a usage error and Ctrl+C are reported too.
  if (scanned.options.has('--json')) process.on('exit', (code) => code !== EXIT.ok && printJsonFailure());
  line.junit = await openReport(own);
  const names = program.commands.map((command) => command.name());
  await noteUnknownCommand(names, own[0], serverCommand);
  const note = misplacedOptionsNote(scanned, serverCommand);
  if (note) warn(`mcp-lab: ${note}`);
  await program.parseAsync(own, { from: 'user' });
} catch (error) {
  if (!(error instanceof CommanderError)) warn(`mcp-lab: ${messageOf(error)}`);
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : EXIT.couldNotRun;
}
