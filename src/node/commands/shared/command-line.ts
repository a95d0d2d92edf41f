// Sorts the words of a command line without judging them, for what must be known before it is parsed.
import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { Command } from 'commander';
import { commandIn } from '@/core/mcp';
import { warn } from '../../terminal';
import { looksLikeServer } from './client-command';

export interface ScannedLine {
  command: Command;
  /** The words that are neither an option nor its value, each with its place in the line. */
  operands: { word: string; at: number }[];
  /** By long name, with the last value of each. */
  options: Map<string, string | undefined>;
  /** The place of the first option that the command does not have. */
  unknownAt?: number;
}

export function scanLine(parent: Command, words: string[], from = 0): ScannedLine {
  const below = parent.commands.find((command) => command.name() === words[from]);
  if (below) return scanLine(below, words, from + 1);
  const known = parent.createHelp().visibleOptions(parent);
  const line: ScannedLine = { command: parent, operands: [], options: new Map() };
  for (let at = from; at < words.length; at++) {
    const word = words[at] ?? '';
    const [, flag, attached] = /^(--[^=]+)(?:=(.*))?$/s.exec(word) ?? /^(-.)(.+)?$/s.exec(word) ?? [];
    const option = known.find(({ long, short }) => flag === long || flag === short);
    if (flag === undefined) line.operands.push({ word, at });
    else if (!option) line.unknownAt ??= at;
    else line.options.set(option.long ?? flag, option.required ? (attached ?? words[++at]) : undefined);
  }
  return line;
}

/** PowerShell sets this for all that it starts. */
const isInPowerShell = (): boolean => process.env.PSModulePath !== undefined;

export const twoDashesHint = (): string =>
  isInPowerShell()
    ? "A server’s own command goes last, after two dashes, which PowerShell needs in quotes: '--' node server.js"
    : 'A server’s own command goes last, after two dashes, as in: -- node server.js';

const isPath = (word: string): boolean => /[\\/]/.test(word);
const isPair = (word: string): boolean => /^[^=]+=/.test(word);

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

function isProgram(word: string): boolean {
  const { PATH = '', PATHEXT = '.EXE;.CMD;.BAT' } = process.env;
  const paths = isPath(word) ? [word] : PATH.split(delimiter).map((folder) => join(folder, word));
  if (process.platform !== 'win32') return paths.some(isExecutable);
  // On Windows every file passes for executable, and the extension decides.
  return PATHEXT.toLowerCase()
    .split(';')
    .filter(Boolean)
    .some((end) => paths.some((path) => isExecutable(path.toLowerCase().endsWith(end) ? path : path + end)));
}

/**
 * npm installs a PowerShell script, and PowerShell drops the first bare `--` from a script's arguments. It stood
 * before the first word that the command has no use for. A line that is valid as it stands is left alone.
 */
function droppedDashesAt(program: Command, words: string[]): number | undefined {
  const { command, operands, options, unknownAt = Infinity } = scanLine(program, words);
  if (!command.usage().includes('-- COMMAND')) return undefined;
  const declared = command.registeredArguments;
  const ownCount = declared.filter((one) => one.name() !== 'URL' && !one.variadic).length;
  const takesPairs = declared.some(({ variadic }) => variadic);
  const rest = operands.slice(ownCount);
  const [first, ...others] = rest.filter(({ word }) => !(takesPairs && isPair(word)));
  if (!first || unknownAt < first.at || !isProgram(first.word)) return undefined;

  const before = scanLine(program, words.slice(0, first.at));
  // Only a resource's URI may look like an address without being the server's.
  const isServer = (word: string): boolean =>
    command.name() !== 'read' && (looksLikeServer(word) || (takesPairs && commandIn(word) !== undefined));
  if (before.options.has('--server') || before.operands.some(({ word }) => isServer(word))) return undefined;

  const mayBeHost =
    command.name() !== 'record' &&
    declared.some((one) => one.name() === 'URL') &&
    first === rest[0] &&
    !isPath(first.word);
  const isLaterSnapshot = command.name() === 'diff' && /\.jsonc?$/i.test(first.word);
  if (others.length > 0 || unknownAt < Infinity || !(mayBeHost || isLaterSnapshot)) return first.at;
  if (ownCount === 0 && !options.has('--help'))
    warn(`mcp-lab: “${first.word}” is taken as an address. ${twoDashesHint()}`);
  return undefined;
}

export function splitLine(program: Command, words: string[]): { own: string[]; serverCommand?: string[] } {
  const dashes = words.includes('--') ? words.indexOf('--') : undefined;
  const own = words.slice(0, dashes);
  const dropped = isInPowerShell() ? droppedDashesAt(program, own) : undefined;
  if (dropped !== undefined) return { own: words.slice(0, dropped), serverCommand: words.slice(dropped) };
  return { own, serverCommand: dashes === undefined ? undefined : words.slice(dashes + 1) };
}

/** By command, the options whose loss is easy to miss. Those that servers often have too, such as --port, are left out. */
const MISSED_OPTIONS = new Map([
  ['check', ['--call', '--cases', '--ignore', '--junit']],
  ['test', ['--grep', '--junit', '--mask', '--no-ask', '--update']],
  ['snapshot', ['--output']],
]);

/** Only a note, since the server may have an option of the same name. */
export function misplacedOptionsNote(
  { command, options }: ScannedLine,
  serverCommand: string[] = [],
): string | undefined {
  const given = serverCommand.map((word) => word.split('=')[0]);
  const watched = MISSED_OPTIONS.get(command.name()) ?? [];
  const misplaced = command.options
    .filter(({ long = '' }) => watched.includes(long) && !options.has(long))
    .flatMap(({ long, short }) => given.find((word) => word === long || word === short) ?? []);
  if (misplaced.length === 0) return undefined;
  return `The server gets ${misplaced.join(' and ')}, like everything after --. Options for mcp-lab go before the two dashes.`;
}

/** The command that does the work of each of these pages. */
const BY_PAGE = new Map([
  ['audit', 'check'],
  ['cases', 'test'],
  ['changes', 'diff'],
]);

/** A first word that is no command may be a host's name, so it is refused only where no address can stand. */
export async function noteUnknownCommand(
  commands: string[],
  word = '',
  serverCommand?: string[],
): Promise<void> {
  if (!/^[a-z]+$/i.test(word) || /^localhost$/i.test(word) || commands.includes(word)) return;
  const { didYouMean } = await import('@/core/util/nearest');
  const meant = BY_PAGE.get(word.toLowerCase());
  const next = meant
    ? `Did you mean ${meant}?`
    : (didYouMean(word, commands) ?? 'Run mcp-lab --help for the list.');
  if (serverCommand) throw new Error(`There is no command “${word}”. ${next}`);
  warn(`mcp-lab: There is no command “${word}”, so it is taken as a server’s address. ${next}`);
}
