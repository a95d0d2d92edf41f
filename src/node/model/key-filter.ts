// Takes the key out of what an endpoint sends back.
import { type Json, isObject, type JsonObject, numberOf, objectOf, parseJson } from '@/core/json/json';
import { findEncoded } from '@/core/secrets/encoded-secrets';
import { isWholeWord, MASK, replaceStretches, searchFor } from '@/core/secrets/secrets';

/** A shorter key, such as `ollama` or `x`, would be found in a model's ordinary words. */
const SHORTEST_IN_ANSWERS = 8;
/** Many words end in a key's first letters. Holding each back would stall the stream, so this many may pass. */
const LONGEST_UNHELD = 3;

/** For a whole text, such as an error. JSON is written anew, so that no escape hides the key. */
export function withoutKey(text: string, key = ''): string {
  const value = parseJson(text);
  const plain = value === undefined ? text : JSON.stringify(value);
  const known = [{ name: 'MODEL_KEY', value: key }];
  const found = [...searchFor(known)(plain), ...findEncoded(plain, known)].filter(
    (match) => key.length >= SHORTEST_IN_ANSWERS || isWholeWord(plain, match),
  );
  return found.length === 0 ? text : replaceStretches(plain, found);
}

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
  /** By path, the texts that end in the key's first `length` characters. */
  private readonly open = new Map<string, { pieces: Piece[]; length: number }>();

  constructor(private readonly key = '') {}

  /** Takes an event's data, and gives that of the events which may be sent now. */
  add(data: string): string[] {
    const event = parseJson(data);
    if (this.key.length < SHORTEST_IN_ANSWERS)
      return [/"error"\s*:/.test(data) || !isObject(event) ? withoutKey(data, this.key) : data];
    this.held.push(isObject(event) ? event : data);
    for (const [path, piece] of piecesIn(objectOf(event).choices, '')) if (piece.text) this.join(path, piece);
    return [...this.open.values()].some(({ length }) => length > LONGEST_UNHELD) ? [] : this.release();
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
    const { key } = this;
    const pieces = [...(this.open.get(path)?.pieces ?? []), piece];
    const start = joined(pieces).indexOf(key);
    // Any later one lies whole in the last piece, and `release` finds it.
    if (start >= 0) maskAcross(pieces, start, start + key.length);
    const text = joined(pieces);
    let length = Math.min(key.length - 1, text.length);
    while (length > 0 && !text.endsWith(key.slice(0, length))) length--;
    if (length === 0) return void this.open.delete(path);
    while (joined(pieces.slice(1)).length >= length) pieces.shift();
    this.open.set(path, { pieces, length });
  }

  private release(): string[] {
    return this.held
      .splice(0)
      .map((event) => withoutKey(typeof event === 'string' ? event : JSON.stringify(event), this.key));
  }
}
