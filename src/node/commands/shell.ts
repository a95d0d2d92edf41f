// Holds one session, and runs each line of stdin on it with the code of the command line.
import { Command, CommanderError } from 'commander';
import { messageOf } from '@/core/util/format';
import { EXIT } from '../exit-codes';
import { isAtTerminal, LineInput } from '../line-input';
import { complete } from '../shell/complete';
import { wordsIn } from '../shell/words';
import { beginOutput, endLine, markPrinted, print, printJsonFailure, warn } from '../terminal';
import type { Invocation } from './shared/client-command';
import type { Work } from './shared/with-client';
import { addTryCommands } from './try-commands';

const PROMPT = 'mcp> ';

/** The result of one line. */
interface Outcome {
  code: number;
  wantsJson?: boolean;
  isLast?: boolean;
}

/** A new one for each line, since a command keeps the options that it has read. */
function programFor(session: Invocation, outcome: Outcome): Command {
  const trimmed = (text: string): string => text.replace(/\n$/, '');
  const program = new Command('mcp>')
    .usage('COMMAND')
    .exitOverride()
    .configureHelp({ subcommandTerm: (command) => command.name() })
    .configureOutput({
      writeOut: (help) => print(session.options.json ? JSON.stringify({ help }) : trimmed(help)),
      writeErr: (text) => warn(trimmed(text)),
    })
    .showHelpAfterError(
      'The commands are list, get, call, read, help and exit. The server is already named.',
    );
  addTryCommands((name, usage, load) => {
    const command = program.command(name).usage(`${usage} [options]`.trim()).option('--json', 'print JSON');
    command.showHelpAfterError(
      `Type help ${name} for the usage. Options for the server go on mcp-lab shell itself.`,
    );
    return command.action(async () => {
      const { run } = await load();
      const options = Object.assign(
        {},
        session.options,
        command.opts<Parameters<typeof run>[0]['options']>(),
      );
      outcome.wantsJson = options.json;
      outcome.code = await run({ ...session, words: command.args, options });
    });
  });
  program
    .command('exit')
    .description('end the session')
    .action(() => void (outcome.isLast = true));
  return program;
}

async function runLine(line: string, session: Invocation): Promise<Outcome> {
  const outcome: Outcome = { code: EXIT.ok, wantsJson: session.options.json };
  beginOutput();
  try {
    const words = wordsIn(line);
    if (words.length > 0) await programFor(session, outcome).parseAsync(words, { from: 'user' });
  } catch (error) {
    if (!(error instanceof CommanderError)) warn(`mcp-lab: ${messageOf(error)}`);
    outcome.code = error instanceof CommanderError && error.exitCode === 0 ? EXIT.ok : EXIT.couldNotRun;
  }
  if (outcome.wantsJson && outcome.code !== EXIT.ok) printJsonFailure();
  endLine();
  return outcome;
}

export function run(invocation: Invocation): Promise<number> {
  return invocation.connect(async (client, stdio, interrupted) => {
    let running = new AbortController();
    const input = new LineInput(
      () => running.abort(),
      (line) => complete(client, programFor(invocation, { code: EXIT.ok }), line),
    );
    const connect = (work: Work): Promise<number> => work(client, stdio, running.signal);
    if (isAtTerminal())
      warn('Connected. Type list, get, call, read or help. Tab completes, and Ctrl+D ends the session.');
    let worst = EXIT.ok;
    try {
      for (let line; (line = await input.next(PROMPT, interrupted)) !== undefined;) {
        running = new AbortController();
        const options = { ...invocation.options, input, isOneLine: true };
        const { code, isLast } = await runLine(line, { ...invocation, options, connect });
        worst = Math.max(worst, code);
        if (isLast) break;
      }
    } finally {
      input.close();
    }
    // Each line has printed its own JSON, so no error object is printed at exit.
    markPrinted();
    // At a terminal the user has seen each failure, so the exit code need not repeat it.
    return isAtTerminal() ? EXIT.ok : worst;
  });
}
