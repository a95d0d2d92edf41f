// Values to send for an argument.
import type { JsonObject } from '@/lib/json';
import type { Prompt } from '@/mcp/primitives/items';
import { troubleOf } from '@/explain/failures';
import { type Subject, type Trial, valueIn } from './subject';

/** Put around a value to find it again. Letters alone pass through any escaping, and no template holds these. */
export const OPENING = 'zqbegin';
export const CLOSING = 'zqend';
export const BETWEEN_PROBES = new RegExp(`${OPENING}([^]*?)(?:(${CLOSING})|(?=${OPENING})|$)`, 'gi');

const COMMON_VALUES = [
  '1',
  'true',
  'false',
  'yes',
  '0',
  '2026-01-15',
  'https://example.com/',
  'a@example.com',
];
const MOST_HINTS = 8;
const MOST_ATTEMPTS = 12;

/** A word that stands for one argument of a prompt, and is found nowhere else. */
export function probeWord({ arguments: declared }: Prompt, name: string): string {
  const position = String(declared.findIndex((argument) => argument.name === name) + 1);
  return `zqprobe${position.replace(/\d/g, (digit) => 'jabcdefghi'.charAt(Number(digit)))}z`;
}

const QUOTED = /(?<!\w)["'`“‘]([^"'`“”‘’\n]{1,40})["'`”’]/g;
const WORD = String.raw`\w(?:[\w.-]{0,38}\w)?`;
const OFFERED = new RegExp(
  String.raw`(?<=(?:such as|e\.g\.,?|example|like|one of|\bor|\bto|\bif|\bwhen|[:,|/(=]) ?)\b${WORD}|\b${WORD}(?= or\b| ?[,|/])`,
  'gi',
);

/** The values that a description or an error message names, as in “one of: brief, formal”. */
function hintsIn(text = ''): string[] {
  const start = text.slice(0, 1000);
  const quoted = Array.from(start.matchAll(QUOTED), ([, value = '']) => value);
  return [...new Set([...quoted, ...(start.match(OFFERED) ?? [])])].slice(0, MOST_HINTS);
}

/** A refusal often lists what would have been accepted. */
export const offeredIn = (complaint: string): string[] =>
  hintsIn(/(?:one of|expected|must be)(.*)/is.exec(complaint)?.[1]);

/** Next to a valid id there is often another: A-1002 beside A-1001. */
export function neighboursOf(value = ''): string[] {
  const last = Number(/\d$/.exec(value)?.[0]);
  return [last + 1, last - 1]
    .filter((digit) => digit >= 0 && digit <= 9)
    .map((digit) => value.slice(0, -1) + digit);
}

/** Values worth trying, the likeliest to be valid first. */
export async function candidatesFor(subject: Subject, name: string, filled: JsonObject): Promise<string[]> {
  const { prompt } = subject;
  const description = prompt.arguments.find((argument) => argument.name === name)?.description;
  const suggested = (await subject.suggest(name, filled)).slice(0, MOST_HINTS);
  return [...new Set([...suggested, probeWord(prompt, name), ...hintsIn(description), ...COMMON_VALUES])];
}

/**
 * A Get that the server accepts, with as many arguments filled in as it allows; else its first refusal.
 * Saved cases come first, then completion, then guesses.
 */
export async function findBaseline(subject: Subject, saved: JsonObject[]): Promise<Trial> {
  const declared = subject.prompt.arguments;
  let known: Trial | undefined;
  for (const args of saved.slice(0, MOST_ATTEMPTS)) {
    const trial = await subject.get(args);
    if (!trial.isAccepted) continue;
    known = trial;
    break;
  }

  const queues = new Map<string, string[]>();
  const current = (): JsonObject => ({
    ...known?.args,
    ...Object.fromEntries(
      [...queues].flatMap(([name, [value]]) => (value === undefined ? [] : [[name, value]])),
    ),
  });
  for (const { name } of declared)
    if (valueIn(known?.args ?? {}, name) === undefined)
      queues.set(name, await candidatesFor(subject, name, current()));

  const first = await subject.get(current());
  const refused = new Set<string>();
  let trial = first;
  for (let attempt = 1; attempt < MOST_ATTEMPTS && trial.reply.type !== 'result'; attempt++) {
    const complaint = troubleOf(trial.reply);
    const words = new Set(complaint.split(/[^\w-]+/));
    const open = declared.filter(({ name }) => queues.get(name)?.length);
    const named = open.filter(
      ({ name }) => words.has(name) || complaint.includes(queues.get(name)?.[0] ?? ''),
    );
    const guessed = open.filter(({ name }) => !subject.suggestions.get(name)?.values.length);
    for (const { name, required } of [named, guessed, open].find((some) => some.length > 0) ?? []) {
      const [failed = '', ...rest] = queues.get(name) ?? [];
      const offered = refused.has(name) ? [] : offeredIn(complaint);
      refused.add(name);
      const next = [...new Set([...offered, ...rest])].filter((value) => value !== failed);
      queues.set(name, required || attempt < MOST_ATTEMPTS / 2 ? next : []);
    }
    // Without a required argument, an acceptance would be the server's fault and no baseline.
    if (declared.some(({ name, required }) => required && queues.get(name)?.length === 0)) break;
    trial = await subject.get(current());
  }
  if (trial.isAccepted) return trial;
  if (known) return known;
  const needed = declared.filter(({ required }) => required).map(({ name }) => [name, first.args[name]]);
  const bare = await subject.get(Object.fromEntries(needed));
  return bare.isAccepted ? bare : first;
}
