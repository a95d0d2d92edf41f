import { InvalidArgumentError } from 'commander';
import { LIMITS } from '@/lib/limits';
import { type ClientCommand, URL_HELP } from './client-command';

function readCount(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('Give a whole number above 0.');
  return Number(text);
}

export const checkCommand: ClientCommand<{ cases?: string; ignore?: string[]; maxRequests?: number }> = {
  name: 'check',
  usage: '[URL]',
  description: 'audit the prompts of a server',
  declare: (command) =>
    command
      .argument('[URL]', URL_HELP)
      .option('--cases <FILE>', 'take valid values from a cases file')
      .option(
        '--ignore <RULE[:PROMPT]>',
        'leave out the findings of a rule; may be repeated',
        (one: string, all: string[] | undefined) => [...(all ?? []), one],
      )
      .option('--max-requests <N>', `the cap on requests (default: ${LIMITS.auditRequests})`, readCount),
  async run({ options, connect }) {
    const [{ check, readIgnored }, { openCases }] = await Promise.all([
      import('../check-command'),
      import('../cases-on-disk'),
    ]);
    const ignore = options.ignore?.map(readIgnored);
    const cases = options.cases === undefined ? [] : (await openCases(options.cases)).cases;
    return connect((connection) => check(connection, cases, { ...options, ignore }));
  },
};
