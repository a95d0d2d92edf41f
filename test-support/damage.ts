// For the property tests of readers: files as they come after a slip of the hand or of a program.
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { pathOf } from './paths.mjs';

const seconds = Number(process.env.FUZZ_SECONDS ?? 0);

/** Seeded and quick. With FUZZ_SECONDS, each property runs for that long on a fresh seed, which a failure names. */
export const RUNS = seconds
  ? { numRuns: Number.MAX_SAFE_INTEGER, interruptAfterTimeLimit: seconds * 1000 }
  : { seed: 1, numRuns: 150 };

/** The text of a frozen sample of a stored format. */
export const sample = (name) => readFileSync(pathOf(`e2e/stored/${name}`), 'utf8');

const SYNTAX = [
  ...'{}[]"\'`:,\\/*#$=-~!&<>|\n\r\t \0\uFEFF\uD800',
  '${',
  '{{',
  '}}',
  '/*',
  '```',
  '---',
  '__proto__',
];
const ODD_VALUES = [
  'null',
  'true',
  '0',
  '-1',
  '1e400',
  '""',
  '[]',
  '{}',
  '[null]',
  '{"__proto__":1}',
  '"constructor"',
];
const SCALAR = /"(?:[^"\\\n]|\\.)*"(?!\s*:)|-?\d+|true|false/g;

function swapValue(text, place, value) {
  const all = [...text.matchAll(SCALAR)];
  const found = all[place % all.length];
  return found ? text.slice(0, found.index) + value + text.slice(found.index + found[0].length) : text;
}

function splice(text, place, length, piece) {
  const at = place % (text.length + 1);
  return text.slice(0, at) + piece + text.slice(at + length);
}

function moveLine(text, place, to, copies) {
  const lines = text.split('\n');
  const [line] = lines.splice(place % lines.length, 1);
  return lines.toSpliced(to % (lines.length + 1), 0, ...Array(copies).fill(line)).join('\n');
}

const place = fc.noBias(fc.nat());
const run = fc
  .tuple(fc.constantFrom(...SYNTAX), fc.constantFrom(1, 1, 1, 3, 5000))
  .map(([one, times]) => one.repeat(times));
const slip = fc.oneof(
  // These keep the syntax sound, and so reach what lies behind the parser.
  {
    weight: 4,
    arbitrary: fc.tuple(fc.constant(swapValue), place, fc.oneof(fc.constantFrom(...ODD_VALUES), fc.json())),
  },
  {
    weight: 2,
    arbitrary: fc.tuple(
      fc.constant(swapValue),
      place,
      run.map((text) => JSON.stringify(text)),
    ),
  },
  { weight: 2, arbitrary: fc.tuple(fc.constant(moveLine), place, place, fc.nat(2)) },
  {
    weight: 2,
    arbitrary: fc.tuple(fc.constant(splice), place, fc.nat(12), fc.oneof(run, fc.string({ unit: 'binary' }))),
  },
  { weight: 1, arbitrary: fc.tuple(fc.constant(splice), place, fc.constant(Infinity), fc.constant('')) },
);

/** One of the texts after a few slips. */
export const damaged = (...texts) =>
  fc
    .tuple(fc.constantFrom(...texts), fc.array(slip, { minLength: 1, maxLength: 3 }))
    .map(([text, slips]) => slips.reduce((sofar, [act, ...how]) => act(sofar, ...how), text));

/** The bytes with a few of them changed, or cut short. */
export const damagedBytes = (bytes) =>
  fc
    .tuple(
      fc.array(fc.tuple(place, fc.nat(255)), { minLength: 1, maxLength: 3 }),
      fc.oneof({ weight: 5, arbitrary: fc.constant(null) }, place),
    )
    .map(([changes, cut]) => {
      const copy = Uint8Array.from(bytes);
      for (const [at, byte] of changes) copy[at % copy.length] = byte;
      return cut === null ? copy : copy.subarray(0, cut % copy.length);
    });

/** A sentence of ours, and not what a crash would say. */
export const isExplained = (message) =>
  /^\S.*\w{2} \w/s.test(message) &&
  !/Cannot read prop|is not a function|is not iterable|call stack|\[object /.test(message);

/** Holds `check` to any damaged form of the texts. */
export const forAnyDamage = (texts, check) => fc.assert(fc.property(damaged(...texts), check), RUNS);
