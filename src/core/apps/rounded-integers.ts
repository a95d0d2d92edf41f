// The specification sends an App objects through postMessage, so in every host it gets JavaScript's numbers,
// which round integers above 2^53. A rounded id may be another record's, so it must not go back to the server.
import { LEAF, mayHoldLongNumber, parseJson, stringOf } from '@/core/json/json';

/** From 10^21, JavaScript writes an exponent. */
const LONG_INTEGER = /(?<![\d.])(?:\d(?:\.\d+)?e\+\d+|\d{16,})(?!\.?\d)/g;

interface LongInteger {
  digits: string;
  /** `parsed` is a number in a string of JSON, which an App parses itself. `text` is in any other string. */
  as: 'number' | 'parsed' | 'text';
}

export interface Rounding {
  original: string;
  rounded: string;
}

function* longIntegersIn(json: string, as: LongInteger['as'] = 'number'): Generator<LongInteger> {
  if (!mayHoldLongNumber(json)) return;
  for (const [leaf] of json.matchAll(LEAF)) {
    if (!mayHoldLongNumber(leaf)) continue;
    const text = stringOf(parseJson(leaf));
    if (text !== undefined && typeof parseJson(text) === 'object') yield* longIntegersIn(text, 'parsed');
    else
      for (const [digits] of (text ?? leaf).matchAll(LONG_INTEGER))
        yield { digits, as: text === undefined ? as : 'text' };
  }
}

export class RoundedIntegers {
  /** By each way in which an App may write it once it is rounded. */
  private readonly given = new Map<string, LongInteger>();

  /** Takes JSON on its way to the App. Returns the first integer that arrives there rounded. */
  note(json: string): Rounding | undefined {
    let first: Rounding | undefined;
    for (const integer of longIntegersIn(json)) {
      const { digits: original, as } = integer;
      const number = Number(original);
      if (original.includes('e') || !Number.isFinite(number)) continue;
      for (const rounded of [String(number), String(BigInt(number))])
        if (rounded !== original && (as !== 'text' || !this.given.has(rounded)))
          this.given.set(rounded, integer);
      if (as === 'number' && String(number) !== original) first ??= { original, rounded: String(number) };
    }
    return first;
  }

  /** Takes JSON from the App. Returns the first integer in it that may be the rounding of one that it was given. */
  findIn(json: string): Rounding | undefined {
    for (const { digits: rounded, as } of longIntegersIn(json)) {
      const given = this.given.get(rounded);
      // An id that came as text and returns as text has never been a number.
      if (given && (given.as !== 'text' || as !== 'text')) return { original: given.digits, rounded };
    }
    return undefined;
  }
}
