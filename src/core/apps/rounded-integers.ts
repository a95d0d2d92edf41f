// The specification sends an App objects through postMessage, so in every host it gets JavaScript's numbers,
// which round integers above 2^53. A rounded id may be another record's, so it must not go back to the server.
import { LEAF, parseJson, stringOf } from '@/core/json/json';

/** From 10^21, JavaScript writes an exponent. */
const LONG_INTEGER = /(?<![\d.])(?:\d(?:\.\d+)?e\+\d+|\d{16,})(?!\.?\d)/g;
const MAY_HOLD_ONE = /\d{16}|\de\+\d/;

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
  if (!MAY_HOLD_ONE.test(json)) return;
  for (const [leaf] of json.matchAll(LEAF)) {
    if (!MAY_HOLD_ONE.test(leaf)) continue;
    const text = stringOf(parseJson(leaf));
    if (text !== undefined && typeof parseJson(text) === 'object') yield* longIntegersIn(text, 'parsed');
    else
      for (const [digits] of (text ?? leaf).matchAll(LONG_INTEGER))
        yield { digits, as: text === undefined ? as : 'text' };
  }
}

/** `1.5e+21` is another way to write a number, and has lost nothing if these are its digits. */
function withoutExponent(written: string): string {
  const [mantissa = '', exponent = 0] = written.split('e+');
  return mantissa.replace('.', '').padEnd(Number(exponent) + 1, '0');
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
        if (withoutExponent(rounded) !== original && (as !== 'text' || !this.given.has(rounded)))
          this.given.set(rounded, integer);
      if (as === 'number' && withoutExponent(String(number)) !== original)
        first ??= { original, rounded: String(number) };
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
