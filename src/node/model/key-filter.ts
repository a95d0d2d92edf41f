// Takes the key out of what an endpoint sends back.
import { type Json, isObject, type JsonObject, numberOf, objectOf, parseJson } from '@/core/json/json';
import { ALL_ENCODINGS } from '@/core/secrets/encoded-secrets';
import {
  ENCODINGS,
  inReadingOrder,
  isWholeWord,
  MASK,
  occurrencesOf,
  replaceStretches,
  type Stretch,
} from '@/core/secrets/secrets';
import { REASONING_FIELDS } from '@/engines/chat/conversation';

/** A shorter key, such as `ollama` or `x`, would be found in a model's ordinary words. */
const SHORTEST_IN_ANSWERS = 8;
/** The fields that a client joins into one text. */
const STREAMED = ['content', 'refusal', 'arguments', 'text', 'summary', ...REASONING_FIELDS];
/** A text that has ended, such as `role` or the reasoning before an answer, must not stall the stream by chance. */
const LONGEST_UNHELD = 3;

function spellingsOf(key: string): string[] {
  const encodings = key.length < SHORTEST_IN_ANSWERS ? ENCODINGS : ALL_ENCODINGS;
  return key ? [...new Set([key, ...Array.from(encodings.values(), (encode) => encode(key))])] : [];
}

const stretchesOf = (spellings: string[], text: string): Stretch[] =>
  spellings.flatMap((spelling) => occurrencesOf(spelling, text));

/** The length of the longest end of the text with which a spelling begins. */
function openLength(spellings: string[], text: string): number {
  const longest = Math.max(...spellings.map(({ length }) => length));
  for (let length = Math.min(longest - 1, text.length); length > 0; length--) {
    const end = text.slice(-length);
    if (spellings.some((spelling) => spelling.startsWith(end))) return length;
  }
  return 0;
}

function maskKey(text: string, key: string, spellings: string[]): string {
  const value = parseJson(text);
  const plain = value === undefined ? text : JSON.stringify(value);
  const found = stretchesOf(spellings, plain).filter(
    (stretch) => key.length >= SHORTEST_IN_ANSWERS || isWholeWord(plain, stretch),
  );
  return found.length === 0 ? text : replaceStretches(plain, found);
}

/** For a whole text, such as an error. JSON is written anew, so that no escape hides the key. */
export const withoutKey = (text: string, key = ''): string => maskKey(text, key, spellingsOf(key));

/** One event's part of a text that a client joins, such as `content`. */
interface Piece {
  holder: JsonObject;
  field: string;
  text: string;
}

function piecesIn(value: Json | undefined, path: string): [path: string, Piece][] {
  if (Array.isArray(value))
    return value.flatMap((item) => piecesIn(item, `${path}/${numberOf(objectOf(item).index) ?? 0}`));
  if (!isObject(value)) return [];
  return Object.entries(value).flatMap(([field, text]): [string, Piece][] =>
    typeof text === 'string'
      ? [[`${path}/${field}`, { holder: value, field, text }]]
      : piecesIn(text, `${path}/${field}`),
  );
}

const joined = (pieces: Piece[]): string => pieces.map(({ text }) => text).join('');

/** The mask goes where the stretch ends, since the piece in which it begins may have been sent. */
function maskAcross(pieces: Piece[], start: number, end: number): void {
  let at = 0;
  for (const piece of pieces) {
    const { text } = piece;
    const [from, to] = [Math.max(0, start - at), end - at];
    at += text.length;
    if (to <= 0 || from >= text.length) continue;
    piece.text = text.slice(0, from) + (to <= text.length ? MASK + text.slice(to) : '');
    piece.holder[piece.field] = piece.text;
  }
}

/** A stream may split the key over several events, so they are held while a text ends in a prefix of the key. */
export class KeyFilter {
  private held: (JsonObject | string)[] = [];
  /** By path, the texts that end in the first `length` characters of a spelling. */
  private readonly open = new Map<string, { pieces: Piece[]; length: number }>();
  /** The paths of the texts that the model is writing: those of the last event that had any. */
  private writing: string[] = [];
  private readonly spellings: string[];

  constructor(private readonly key = '') {
    this.spellings = spellingsOf(key);
  }

  /** Takes an event's data, and gives that of the events which may be sent now. */
  add(data: string): string[] {
    const event = parseJson(data);
    if (this.key.length < SHORTEST_IN_ANSWERS)
      return [/"error"\s*:/.test(data) || !isObject(event) ? withoutKey(data, this.key) : data];
    this.held.push(isObject(event) ? event : data);
    const pieces = piecesIn(objectOf(event).choices, '').filter(([, { text }]) => text);
    for (const [path, piece] of pieces) this.join(path, piece);
    const streamed = pieces.flatMap(([path, { field }]) => (STREAMED.includes(field) ? path : []));
    if (streamed.length > 0) this.writing = streamed;
    const mustWait = [...this.open].some(
      ([path, { length }]) => length > LONGEST_UNHELD || this.writing.includes(path),
    );
    return mustWait ? [] : this.release();
  }

  /** Gives the events that still wait. A stream may have been cut in the middle of the key. */
  end(): string[] {
    for (const { pieces, length } of this.open.values()) {
      const end = joined(pieces).length;
      if (length >= SHORTEST_IN_ANSWERS) maskAcross(pieces, end - length, end);
    }
    this.open.clear();
    return this.release();
  }

  private join(path: string, piece: Piece): void {
    const pieces = [...(this.open.get(path)?.pieces ?? []), piece];
    const [first] = stretchesOf(this.spellings, joined(pieces)).sort(inReadingOrder);
    // Any later one lies whole in the last piece, and `release` finds it.
    if (first) maskAcross(pieces, first.start, first.end);
    const length = openLength(this.spellings, joined(pieces));
    if (length === 0) return void this.open.delete(path);
    while (joined(pieces.slice(1)).length >= length) pieces.shift();
    this.open.set(path, { pieces, length });
  }

  private release(): string[] {
    return this.held
      .splice(0)
      .map((event) =>
        maskKey(typeof event === 'string' ? event : JSON.stringify(event), this.key, this.spellings),
      );
  }
}
