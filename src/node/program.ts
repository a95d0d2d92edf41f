import { EXIT } from './exit-codes';
import { runLine } from './run-line';
import { printJsonFailure, warn } from './terminal';

// A reader such as `head` may close the pipe early. The exit code still has to tell the outcome.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE') return;
  warn(`mcp-lab: The output could not be written: ${error.message}`);
  process.exit(EXIT.couldNotRun);
});
// With stderr closed there is nowhere to report to, and the work can still be finished.
process.stderr.on('error', () => {});

await runLine(process.argv.slice(2), () => {
  // At the exit, so that a usage error and Ctrl+C are reported too.
  process.on('exit', (code) => code !== EXIT.ok && printJsonFailure());
});
