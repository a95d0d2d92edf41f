import { expect, test } from 'vitest';
import { RoundedIntegers } from './rounded-integers';

const [ID, NEXT] = ['9007199254740993', '9007199254740992'];
const inText = (text: string) => JSON.stringify({ text });

test.each([
  [`{"id":${ID}}`, `{"id":${NEXT}}`, ID],
  [`{"id":-${ID}}`, `{"ids":[1,-${NEXT}]}`, ID],
  [`[${NEXT},${ID}]`, `{"id":${NEXT}}`, ID],
  [`[${ID},"${ID}","${NEXT}"]`, `"orders://${NEXT}"`, ID],
  [inText(`{"id":${ID}}`), `{"id":"${NEXT}"}`, ID],
  [`{"id":"${ID}"}`, `{"id":${NEXT}}`, ID],
  ['[12345678901234567890]', '"Delete 12345678901234567000."', '12345678901234567890'],
  ['[12345678901234567890]', '"12345678901234567168"', '12345678901234567890'],
  ['[1234567890123456789012]', '[1.2345678901234568e+21]', '1234567890123456789012'],
  ['[1000000000000000000001]', '[1e+21]', '1000000000000000000001'],
  [`{"id":${NEXT}}`, `{"id":${NEXT}}`, undefined],
  [`{"id":${ID},"id_str":"${ID}"}`, `{"id":"${ID}"}`, undefined],
  [`["${ID}","${NEXT}"]`, `{"id":"${NEXT}"}`, undefined],
  [inText(`{"id":${ID}}`), inText(`{"id":${ID}}`), undefined],
  ['{"kg":5972200000000000000000000}', '{"kg":5.9722e+24}', undefined],
  ['{"wei":"1000000000000000000000"}', '{"wei":1e+21}', undefined],
  [`[0.${ID}]`, `[0.${NEXT}]`, undefined],
  [`[${'9'.repeat(400)}]`, '[null]', undefined],
])('an App that got %s and sends %s has rounded %s', (given, sent, original) => {
  const integers = new RoundedIntegers();
  integers.note(given);
  expect(integers.findIn(sent)?.original).toBe(original);
});

test('only a number that loses digits arrives rounded', () => {
  const integers = new RoundedIntegers();
  expect(
    integers.note(`[${NEXT},"${ID}",0.${ID},1e+21,1500000000000000000000,${inText(`[${ID}]`)}]`),
  ).toBeUndefined();
  expect(integers.note(`[1,${ID}]`)).toEqual({ original: ID, rounded: NEXT });
});
