// The commands that talk to a server and end: list, get, check and test.
import { type Command, InvalidArgumentError } from 'commander';
import { type Ignored, MOST_REQUESTS } from '@/analysis/audit/audit';
import { RULES } from '@/analysis/audit/rules';
import { LIMITS } from '@/lib/limits';
import type { Connection } from '@/mcp/session/connection';
import { openCases } from './cases-on-disk';
import { check, type CheckOptions } from './check-command';
import { get, readArguments } from './get-command';
import { list } from './list-command';
import { readTarget } from './target';
import { test } from './test-command';
import { type ClientOptions, withConnection } from './with-connection';

const LONGEST_TIMEOUT_S = 86_400;
const URL_HELP = 'an MCP server, or builtin:helpdesk; left out with -- COMMAND';

function readSeconds(text: string): number {
  if (!(Number(text) > 0 && Number(text) <= LONGEST_TIMEOUT_S))
    throw new InvalidArgumentError(`Give a number of seconds above 0, up to ${LONGEST_TIMEOUT_S}.`);
  return Number(text);
}

function readCount(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('Give a whole number above 0.');
  return Number(text);
}

function readIgnored(text: string, earlier: Ignored[] = []): Ignored[] {
  const [rule = '', prompt] = text.split(/:(.*)/s);
  const ids = RULES.map(({ id }) => id);
  if (!ids.includes(rule)) throw new InvalidArgumentError(`The rules are: ${ids.join(', ')}.`);
  return [...earlier, { rule, prompt }];
}

const isAddress = (word: string): boolean => /^(https?:\/\/|builtin:)/i.test(word);

export function addClientCommands(program: Command, serverCommand: string[] | undefined): void {
  const define = (name: string, usage: string, description: string): Command =>
    program
      .command(name)
      .usage(`${usage} [options] [-- COMMAND ARG…]`)
      .description(description)
      .showHelpAfterError(`Run mcp-lab ${name} --help for the usage.`)
      .option(
        '-H, --header <"NAME: VALUE">',
        'send an HTTP header; may be repeated',
        (one: string, all: string[] | undefined) => [...(all ?? []), one],
      )
      .option(
        '--timeout <SECONDS>',
        `how long the server may be silent (default: ${LIMITS.silenceMs / 1000})`,
        readSeconds,
      )
      .option(
        '--max-time <SECONDS>',
        `the longest that one request may take (default: ${LIMITS.requestMs / 1000})`,
        readSeconds,
      )
      .option('--json', 'print JSON');

  async function run(
    url: string | undefined,
    options: ClientOptions,
    work: (connection: Connection) => Promise<number>,
  ): Promise<void> {
    const target = readTarget(url, serverCommand);
    if (!target) throw new Error('Name the server: a URL, or its command after --, as in: -- node server.js');
    process.exitCode = await withConnection(target, options, work);
  }

  define('list', '[URL]', 'list the tools, resources and prompts of a server')
    .argument('[URL]', URL_HELP)
    .action((url: string | undefined, options: ClientOptions) =>
      run(url, options, (connection) => list(connection, options)),
    );

  define('get', '[URL] PROMPT [NAME=VALUE…]', 'get a prompt and print its messages')
    .argument('[URL]', URL_HELP)
    .argument('[PROMPT]', 'the name of the prompt')
    .argument('[NAME=VALUE...]', 'its arguments')
    .option('--args <JSON>', 'the arguments as a JSON object, sent as typed')
    .action((_url, _prompt, _pairs, options: ClientOptions & { args?: string }, { args: words }: Command) => {
      const hasUrl = !serverCommand || isAddress(words[0] ?? '');
      const url = hasUrl ? words[0] : undefined;
      const [name, ...pairs] = words.slice(hasUrl ? 1 : 0);
      if (name === undefined)
        throw new Error(
          'Name the server and the prompt, as in: mcp-lab get builtin:helpdesk summarize text=Hello',
        );
      const argumentsJson = readArguments(pairs, options.args);
      return run(url, options, (connection) => get(connection, name, argumentsJson, options));
    });

  define('check', '[URL]', 'audit the prompts of a server')
    .argument('[URL]', URL_HELP)
    .option('--cases <FILE>', 'take valid values from a cases file')
    .option('--ignore <RULE[:PROMPT]>', 'leave out the findings of a rule; may be repeated', readIgnored)
    .option('--max-requests <N>', `the cap on requests (default: ${MOST_REQUESTS})`, readCount)
    .action(async (url: string | undefined, options: ClientOptions & CheckOptions & { cases?: string }) => {
      const cases = options.cases === undefined ? [] : (await openCases(options.cases)).cases;
      await run(url, options, (connection) => check(connection, cases, options));
    });

  define('test', 'CASES [URL]', 'run saved cases against a server')
    .argument('<CASES>', 'a cases file, as the Cases page exports it')
    .argument('[URL]', URL_HELP)
    .option('--update', 'accept the changes, and write them to the file')
    .action(
      async (first: string, second: string | undefined, options: ClientOptions & { update?: boolean }) => {
        // The other commands take the URL first, so this one understands that order too.
        const [path, url] = isAddress(first) ? [second, first] : [first, second];
        if (path === undefined)
          throw new Error('Name the cases file, as in: mcp-lab test mcp-lab.cases.json URL');
        const file = await openCases(path);
        if (file.cases.length === 0)
          throw new Error(`${path}: The file holds no cases, so there is nothing to test.`);
        await run(url, options, (connection) => test(connection, file, options));
      },
    );
}
