// Finds where each argument landed in a reply. A match counts only once a probe has shown that it moves with the argument.
import { escapeJson, parseJson, stringOf } from '@/core/json/json';
import type { Spot } from './break-out';
import { diffWords, isChange } from '@/engines/diff/diff';
import { effectOf, wholeWord } from './effect';
import { type ReplyText, placesOf } from '@/engines/diff/messages';
import { type Subject, type Trial, valueIn } from '@/engines/probing/subject';
import { BETWEEN_PROBES, CLOSING, neighboursOf, OPENING } from '@/engines/probing/values';

const ENTITIES = new Map(Object.entries({ lt: '<', gt: '>', amp: '&', quot: '"', apos: "'" }));

function fromEntity(entity: string, name: string): string {
  const code = name.startsWith('#') ? Number(name.replace('#', '0')) : undefined;
  if (code === undefined) return ENTITIES.get(name) ?? entity;
  return code <= 0x10ffff ? String.fromCodePoint(code) : entity;
}

function fromPercent(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

const UNESCAPES: ((text: string) => string)[] = [
  (text) => text.replace(/&(#x[\da-f]{1,6}|#\d{1,7}|[a-z]{2,4});/gi, fromEntity),
  (text) => stringOf(parseJson(`"${text}"`)) ?? text,
  (text) => text.replace(/\\([^\w\s])/g, '$1'),
  (text) => text.replace(/(["'])\1/g, '$1'),
  fromPercent,
  (text) => fromPercent(text.replaceAll('+', ' ')),
];

/** Whether `arrived` is `typed` after one or two of the usual ways to escape text. */
function isEscapeOf(typed: string, arrived: string): boolean {
  const once = UNESCAPES.map((undo) => undo(arrived));
  return once.includes(typed) || once.some((text) => UNESCAPES.some((undo) => undo(text) === typed));
}

export interface Landing extends Spot {
  arrival: 'typed' | 'escaped' | 'altered';
}

export interface ArgumentTrace {
  name: string;
  value?: string;
  /** `steers`: its text is not in the reply, but another value gives another reply. */
  verdict: 'landed' | 'steers' | 'absent' | 'empty' | 'unset' | 'unconfirmed';
  landings: Landing[];
  /** Why it is unconfirmed. */
  why?: string;
}

type Stretch = Pick<Spot, 'start' | 'end'>;

/** A shorter value turns up by chance, in words that merely changed along with it. */
const SHORTEST_DISTINCT_VALUE = 4;
const MOST_LANDINGS = 1000;

function pairPlaces(original: Trial, probe: Trial): [ReplyText, string][] {
  const keyOf = ({ part, field }: ReplyText): string => `${part} ${field}`;
  const others = new Map(placesOf(probe.parts).map((place) => [keyOf(place), place.text]));
  return placesOf(original.parts).map((place) => [place, others.get(keyOf(place)) ?? '']);
}

/** Takes an offset in one text to the same spot in a text that differs here and there. */
function offsetMapper(from: string, to: string): (offset: number) => number | undefined {
  const at = { from: 0, to: 0 };
  const stretches = diffWords(from, to).map((hunk) => {
    const stretch = { ...at, hunk };
    at.from += hunk.before.length;
    at.to += hunk.after.length;
    return stretch;
  });
  return (offset) => {
    const stretch = stretches.findLast((candidate) => candidate.from <= offset);
    if (!stretch) return undefined;
    const { before, after } = stretch.hunk;
    const within = offset - stretch.from;
    return !isChange(stretch.hunk) || after.startsWith(before.slice(0, within))
      ? stretch.to + within
      : undefined;
  };
}

function sharedStart(a: string, b: string): string {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return a.slice(0, length);
}

/** `probed` is the same place in a reply to the value with probe words around it. */
function landingsBetweenProbes(place: ReplyText, probed: string, value: string): Landing[] {
  const matches = [...probed.matchAll(BETWEEN_PROBES)].slice(0, MOST_LANDINGS);
  if (matches.length === 0) return [];
  const toOriginal = offsetMapper(probed.replace(BETWEEN_PROBES, '$1'), place.text);
  const core = value.trim();
  const lead = value.length - value.trimStart().length;
  let removed = 0;
  return matches.flatMap(({ index, 0: whole, 1: inner = '', 2: closing }): Landing[] => {
    const start = toOriginal(index - removed);
    removed += whole.length - inner.length;
    if (start === undefined) return [];
    if (
      start >= lead &&
      inner.startsWith(core) &&
      place.text.startsWith(value, start - lead) &&
      (!closing || inner === core)
    )
      return [{ place, start: start - lead, end: start - lead + value.length, arrival: 'typed' }];
    // With no closing probe the server cut the value short.
    const arrived = closing ? inner : sharedStart(core, place.text.slice(start));
    const found = place.text.slice(start, start + arrived.length);
    if (found === '' || found.toLowerCase() !== arrived.toLowerCase()) return [];
    const arrival = found !== core && isEscapeOf(core, found) ? 'escaped' : 'altered';
    return [{ place, start, end: start + found.length, arrival }];
  });
}

/** For a value that the server validates: the occurrences that change when another valid value is sent. */
function landingsInChanges(place: ReplyText, other: string, value: string, otherValue = ''): Landing[] {
  const changes: Stretch[] = [];
  let at = 0;
  for (const hunk of diffWords(place.text, other)) {
    const isTelling =
      value.length >= SHORTEST_DISTINCT_VALUE || (otherValue && hunk.after.includes(otherValue));
    if (isChange(hunk) && isTelling) changes.push({ start: at, end: at + hunk.before.length });
    at += hunk.before.length;
  }
  const forms = new Set([value, escapeJson(value), encodeURIComponent(value)]);
  const landings: Landing[] = [];
  for (const form of forms) {
    for (const { index: start } of place.text.matchAll(wholeWord(form, 'g'))) {
      const end = start + form.length;
      const hasChanged = ({ start: from, end: to }: Stretch): boolean => from < end && to > start;
      if (landings.length < MOST_LANDINGS && changes.some(hasChanged))
        landings.push({ place, start, end, arrival: form === value ? 'typed' : 'escaped' });
    }
  }
  return landings;
}

async function traceArgument(subject: Subject, original: Trial, name: string): Promise<ArgumentTrace> {
  const value = valueIn(original.args, name);
  if (!value?.trim()) return { name, value, verdict: value === undefined ? 'unset' : 'empty', landings: [] };

  const wrapped = value.replace(value.trim(), (core) => OPENING + core + CLOSING);
  const probe = await subject.get({ ...original.args, [name]: wrapped });
  const direct = pairPlaces(original, probe).flatMap(([place, probed]) =>
    landingsBetweenProbes(place, probed, value),
  );
  if (direct.length > 0) return { name, value, verdict: 'landed', landings: direct };

  const bare = { name, value, landings: [] };
  const unconfirmed = (why: string): ArgumentTrace => ({ ...bare, verdict: 'unconfirmed', why });
  const baseline = await subject.get(original.args);
  if (!baseline.isAccepted) return unconfirmed('the server now refuses these arguments');
  const effect = await effectOf(subject, baseline, name);
  if (effect.type === 'varies') return unconfirmed('the same request gets different replies');
  if (effect.type === 'gates') {
    // Compared with an empty text everything has changed, so only matches too long to be chance remain.
    const landings = placesOf(original.parts).flatMap((place) => landingsInChanges(place, '', value));
    return { ...unconfirmed('the server accepted no other value for it'), landings };
  }
  if (effect.type === 'none') return { ...bare, verdict: 'absent' };
  const landingsAgainst = (trial: Trial): Landing[] =>
    pairPlaces(original, trial).flatMap(([place, other]) =>
      landingsInChanges(place, other, value, valueIn(trial.args, name)),
    );
  let landings = landingsAgainst(effect.trial);
  // A server that reads a number ignores a probe word, but reacts to another number.
  const [neighbour] = neighboursOf(value);
  if (landings.length === 0 && neighbour !== undefined) {
    const trial = await subject.get({ ...original.args, [name]: neighbour });
    if (trial.isAccepted) landings = landingsAgainst(trial);
  }
  return { name, value, verdict: landings.length > 0 ? 'landed' : 'steers', landings };
}

/** A server that falls back to the very value that was sent answers every probe alike, as one that ignores it does. */
function unlessFallback(traced: ArgumentTrace, original: Trial, explained: Landing[]): ArgumentTrace {
  const value = traced.value?.trim() ?? '';
  if (traced.verdict !== 'absent' || /^\D$/.test(value)) return traced;
  const word = wholeWord(value, 'gi');
  const isExplained = ({ part, field }: ReplyText, at: number): boolean =>
    explained.some(
      ({ place, start, end }) => place.part === part && place.field === field && start <= at && at < end,
    );
  const landings = placesOf(original.parts).flatMap((place) =>
    [...place.text.matchAll(word)]
      .slice(0, MOST_LANDINGS)
      .filter(({ index }) => !isExplained(place, index))
      .map(({ index: start, 0: found }): Landing => ({
        place,
        start,
        end: start + found.length,
        arrival: found === value ? 'typed' : 'altered',
      })),
  );
  if (landings.length === 0) return traced;
  return {
    ...traced,
    verdict: 'unconfirmed',
    landings: value.length < SHORTEST_DISTINCT_VALUE ? [] : landings,
    why: 'the other values that were tried give the same messages, so yours may be the server’s fallback',
  };
}

/** Traces each argument that the prompt declares or the Get sent. The offsets are those of the original reply. */
export async function trace(subject: Subject, original: Trial): Promise<ArgumentTrace[]> {
  const names = new Set([...subject.prompt.arguments.map(({ name }) => name), ...Object.keys(original.args)]);
  const traces: ArgumentTrace[] = [];
  for (const name of names) traces.push(await traceArgument(subject, original, name));
  const explained = traces.flatMap(({ landings }) => landings);
  return traces.map((traced) => unlessFallback(traced, original, explained));
}
