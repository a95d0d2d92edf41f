/* oxlint-disable no-template-curly-in-string */
import { expect, test } from 'vitest';
import { withMistakeNamed } from './source-mistakes';
import { verdictOf } from './verdict';

const UNDEFINED = 'The tool returned a text part whose text is undefined.';
const tool = (schema, handler) => `server.registerTool('t', { inputSchema: ${schema} },\n${handler});`;

// The other mistakes are made on the real SDKs, in e2e/course-verify.spec.ts.
test.each([
  ['typescript', 'const text = A[day]; if (!text) fail(); f({ text });', UNDEFINED],
  ['typescript', 'f({ text: A[day] }); f({ text: B[day] });', UNDEFINED],
  ['typescript', 'f({ text: A[day] });', 'The text should contain "9".'],
  ['typescript', 'const a: z.infer<typeof b> = z.coerce.number().int(); // z.string', 'Its schema refuses.'],
  ['typescript', 'const base = "a"; new ResourceTemplate(`${base}/{id}`, {});', 'It has no resource.'],
  ['typescript', 'f({ text: A.has(day) ? `${A.get(day)}` : b });', UNDEFINED],
  ['typescript', 'if (day in A) f({ text: A[day] });', UNDEFINED],
  ['typescript', tool('z.object({ a })', '({ a, unused }, { signal }) => f(a, signal)'), UNDEFINED],
  ['typescript', tool('z.object({ ...more })', '({ a }) => f(a)'), UNDEFINED],
  ['typescript', tool('base.extend({ a })', '({ b }) => f(b)'), UNDEFINED],
  ['typescript', 'z.string(', 'Its schema refuses.'],
  [
    'python',
    '@mcp.resource(f"{BASE}/a")\n# return ToolError("a")',
    'The resource should fail with an error.',
  ],
  ['python', 'a = A[day]', 'KeyError, on no known line'],
])('no mistake is guessed in %s: %s', (language, code, miss) => {
  const verdict = verdictOf('server', { output: [], trials: [{ state: 'missed', miss }] });
  expect(withMistakeNamed(verdict, { language, code })).toBe(verdict);
});

test('an argument that is renamed only in the schema is named, with its line', () => {
  const verdict = verdictOf('server', { output: [], trials: [{ state: 'missed', miss: UNDEFINED }] });
  const code = tool('z.object({ item: z.string() })', '({ s }) => f({ text: A[s] })');
  expect(withMistakeNamed(verdict, { language: 'typescript', code }).headline).toMatch(
    /^Not yet\. Line 2: Your function reads the argument “s”.* The schema has: item\.$/,
  );
});
