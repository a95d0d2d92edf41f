// What the commands that talk to a server and end have in common.
import { existsSync } from 'node:fs';
import { type Command, InvalidArgumentError } from 'commander';
import { LIMITS } from '@/core/util/limits';
import type { Dialect, Listeners } from '@/core/mcp';
import type { OpenAnother } from '@/engines/audit/run';
import {
  addConfigOptions,
  addServerOptions,
  readTargets,
  repeated,
  type ServerSpec,
  type TargetOptions,
} from '../../target';
import { mergeEnvironments, type Variables } from '../../stdio/environment';
import type { JunitReport } from './junit';
import type { Work, WorkOptions } from './with-client';
import type { ConnectOptions } from '../../environment';

const LONGEST_TIMEOUT_S = 86_400;

type ClientOptions = TargetOptions &
  ConnectOptions & {
    json?: boolean;
    /** In the shell, where JSON takes one line. */
    isOneLine?: boolean;
    verbose?: boolean;
  };

/** All but `program` is filled in once the commands are declared, so read it when a command runs. */
export interface CommandLine {
  program: Command;
  /** What follows `--`. */
  serverCommand?: string[];
  /** Writes the file that --junit names. */
  junit?: JunitReport;
}

export interface Invocation<Options = object> {
  /** The positional words, without the one that names the server. */
  words: string[];
  options: Options & ClientOptions;
  /** Whether the command line names a server, in any way. */
  hasServer: boolean;
  /** Throws where it names none. */
  server: () => ServerSpec;
  junit?: JunitReport;
  /** Connects to the server, does the work, and resolves with its exit code. */
  connect: (
    work: Work,
    own?: Listeners &
      WorkOptions & {
        dialect?: Dialect;
        /** More variables for a stdio server. */
        env?: Variables;
      },
  ) => Promise<number>;
  /** The same server, on a process or session of its own. */
  openAnother: OpenAnother;
}

/** What the file of such a command exports. */
export interface ClientCommand<Options> {
  /** Which positional word is the server: the first, unless this says otherwise. -1 for none. */
  serverAt?: (words: string[]) => number;
  /** Resolves with the exit code. */
  run: (invocation: Invocation<Options>) => Promise<number>;
}

export const isAddress = (word: string): boolean => /^(https?:\/\/|builtin:)/i.test(word);

/** An address may be typed without its scheme, so a word that is no file counts as one if it starts like a host. */
export const looksLikeServer = (word: string): boolean =>
  isAddress(word) ||
  (!existsSync(word) &&
    !/\.jsonc?$/i.test(word) &&
    /^(localhost|[\w-]+(\.[\w-]+)+(?=[:/])|[\w-]+:\d|\[)/i.test(word));

function readSeconds(text: string): number {
  if (!(Number(text) > 0 && Number(text) <= LONGEST_TIMEOUT_S))
    throw new InvalidArgumentError(`Give a number of seconds above 0, up to ${LONGEST_TIMEOUT_S}.`);
  return Number(text);
}

/** Whether the words hold a URL as well, although the server is named in another way. */
function holdsUrl({ args: words, registeredArguments: declared }: Command): boolean {
  return declared.some(({ variadic }) => variadic)
    ? isAddress(words[0] ?? '')
    : words.length === declared.length;
}

/** Beside a server's command, a JSON file in the place of the URL has lost its option. */
function assertNotFile({ options }: Command, word: string | undefined): void {
  const meant = options.find(({ long }) => long === '--cases' || long === '--output');
  if (meant && word !== undefined && !isAddress(word) && /\.jsonc?$/i.test(word))
    throw new Error(`${word} stands in the place of a server’s address. Did you mean ${meant.long} ${word}?`);
}

export function addClientCommand<Options>(
  line: CommandLine,
  name: string,
  usage: string,
  load: () => Promise<ClientCommand<Options>>,
  program = line.program,
): Command {
  const parent = program.parent ? `mcp-lab ${program.name()}` : 'mcp-lab';
  const command = program
    .command(name)
    .usage(`${usage} [options] [-- COMMAND ARG…]`)
    .showHelpAfterError(`Run ${parent} ${name} --help for the usage.`)
    .option('-H, --header <"NAME: VALUE">', 'send an HTTP header; may be repeated', repeated)
    .option(
      '--timeout <SECONDS>',
      `how long the server may be silent (default: ${LIMITS.silenceMs / 1000})`,
      readSeconds,
    )
    .option(
      '--max-time <SECONDS>',
      `the longest that one request may take (default: ${LIMITS.requestMs / 1000})`,
      readSeconds,
    );
  addServerOptions(addConfigOptions(command))
    .option('--json', 'print JSON')
    .option('--verbose', 'print the wire on stderr, with secrets replaced');

  return command.action(async () => {
    const { run, serverAt = () => 0 } = await load();
    const { serverCommand, junit } = line;
    const options = command.opts<Options & ClientOptions>();
    const isNamed = serverCommand !== undefined || options.server !== undefined;
    const at = !isNamed || holdsUrl(command) ? serverAt(command.args) : -1;
    const lacksServer = options.config !== undefined && !isNamed && !command.args.some(isAddress);
    const url = lacksServer ? undefined : command.args[at];
    if (isNamed) assertNotFile(command, url);
    const { chosen: target, configured } = await readTargets(url, serverCommand, options);
    if (lacksServer)
      throw new Error(
        `Choose a server with --server NAME. ${options.config} has: ${configured.map((one) => one.name).join(', ')}`,
      );
    const server = (): ServerSpec => {
      if (target) return target;
      throw new Error('Name the server: a URL, or its command after --, as in: -- node server.js');
    };
    process.exitCode = await run({
      words: command.args.filter((_, position) => position !== at),
      options,
      hasServer: target !== undefined,
      server,
      junit,
      async connect(work, { dialect, env, ...listeners } = {}) {
        const spec = env ? { ...server(), env: mergeEnvironments([server().env ?? {}, env]) } : server();
        return (await import('./with-client')).withClient(spec, { ...options, dialect }, work, listeners);
      },
      async openAnother({ dialect, isAnonymous } = {}) {
        const { createClient } = await import('../../environment');
        return isAnonymous
          ? createClient(
              { ...server(), headers: [] },
              { ...options, dialect, header: [] },
              { signIn: undefined },
            )
          : createClient(server(), { ...options, dialect });
      },
    });
  });
}
