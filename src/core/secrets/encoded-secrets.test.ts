import { expect, test } from 'vitest';
import { fillPlaceholders, redact } from './placeholders';
import { SeenSecrets } from './seen-secrets';

const base64 = (text) => Buffer.from(text).toString('base64');

test.each(['q8Zr3kV0bN7xT2mW', 'q8Zr3kV0bN7xT2mWé', 'q8Zr3kV0bN7xT2mW5'])(
  'the secret %s is replaced anywhere in base64, and can be put back',
  (value) => {
    const known = [{ name: 'API_KEY', value }];
    for (const before of ['', 'KEY=', 'KEY: '])
      for (const after of ['', '\nPORT=80']) {
        const text = base64(before + value + after);
        const redacted = redact(text, known);
        const [start, end] = redacted.split(/\{\{secret:API_KEY:base64(?:-\d)?\}\}/);
        // At most one character at each end holds bits of the secret.
        expect(start.length).toBeLessThanOrEqual(Math.ceil((before.length * 4) / 3));
        expect(end.length).toBeLessThanOrEqual(base64(after).length + 3);
        expect(fillPlaceholders(redacted, known)).toBe(text);
        expect(new SeenSecrets(known).in(text)).toEqual(known);
      }
  },
);

test('a short secret is not searched for in base64', () =>
  expect(redact(base64('abc'), [{ name: 'PIN', value: 'abc', isTicked: true }])).toBe('YWJj'));

const VALUE = `p4ss/w+rd= <é>&"'!~???`;
const bytes = Buffer.from(VALUE);

test.each([
  ['Python’s json.dumps', String.raw`p4ss/w+rd= <\u00e9>&\"'!~???`],
  ['Go’s json.Marshal', String.raw`p4ss/w+rd= \u003cé\u003e\u0026\"'!~???`],
  ['System.Text.Json', String.raw`p4ss/w\u002Brd= \u003C\u00E9\u003E\u0026\u0022\u0027!~???`],
  ['Python’s quote', 'p4ss/w%2Brd%3D%20%3C%C3%A9%3E%26%22%27%21~%3F%3F%3F'],
  ['Python’s urlencode', 'p4ss%2Fw%2Brd%3D+%3C%C3%A9%3E%26%22%27%21~%3F%3F%3F'],
  ['encodeURI', encodeURI(VALUE)],
  ['a URL within a URL', encodeURIComponent(encodeURIComponent(VALUE))],
  ['Python’s html.escape', 'p4ss/w+rd= &lt;é&gt;&amp;&quot;&#x27;!~???'],
  ['the text of an XML element', `p4ss/w+rd= &lt;é&gt;&amp;"'!~???`],
  ['hex', bytes.toString('hex')],
  ['hex in capitals', bytes.toString('hex').toUpperCase()],
  ['base64url', bytes.toString('base64url')],
  ['base64 in a URL', encodeURIComponent(bytes.toString('base64'))],
])('a secret is replaced as %s writes it, also within JSON, and can be put back', (_, spelling) => {
  const known = [{ name: 'PASSWORD', value: VALUE }];
  for (const text of [`"${spelling}"`, JSON.stringify(spelling)]) {
    const redacted = redact(text, known);
    // The last character of base64 also holds bits of what follows.
    expect(redacted).toMatch(/^"\{\{secret:PASSWORD:[\w-]+\}\}(\w(%3D)*)?"$/);
    expect(fillPlaceholders(redacted, known)).toBe(text);
    expect(new SeenSecrets(known).in(text)).toEqual(known);
  }
});

test.each(['\n', '\r\n', '\\n', '\\r\\n'])(
  'a secret is replaced in base64 whose lines end in %j',
  (lineEnd) => {
    const known = [{ name: 'API_KEY', value: `sk-${'q8Zr3kV0bN7xT2mW'.repeat(4)}` }];
    for (let before = 0; before < 120; before++) {
      // Spaces are `ICAg` in base64, and the characters beside the secret share bits with it.
      const text = base64(`${' '.repeat(before)}${known[0].value}   `).replace(/.{76}/g, `$&${lineEnd}`);
      const redacted = redact(text, known);
      const rest = redacted.replaceAll(lineEnd, '').replace(/ICAg|=/g, '');
      expect(rest).toMatch(/^\w{0,3}(\{\{secret:API_KEY:base64[\w-]*\}\}){2,3}\w{0,5}$/);
      expect(fillPlaceholders(redacted, known)).toBe(text);
    }
  },
);
