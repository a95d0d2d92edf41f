import { readFileSync } from 'node:fs';
import { McpServer } from '@modelcontextprotocol/server';
import { expect, test } from 'vitest';
import { Client } from '@/core/client/client';
import { serveBothEras } from '@/engines/builtin/both-eras';
import { checkServer } from '../check/check-server';
import { readLesson } from '../read/read-lesson';

function createShop() {
  const server = new McpServer({ name: 'shop', version: '1' });
  server.registerTool('stock', {}, () => ({
    content: [{ type: 'text', text: 'We have 7 lamps.' }],
    structuredContent: { count: 7, isOpen: true, late: [] },
  }));
  server.registerTool('order', {}, () => ({ content: [{ type: 'text', text: 'Closed.' }], isError: true }));
  return server;
}

function judge(cases, rules, createServer = createShop) {
  const handle = serveBothEras(createServer);
  const fetch = (url, init) => handle(new Request(url, init));
  const connect = (listeners) => new Client({ url: 'http://shop.invalid/mcp' }, { fetch, ...listeners });
  const named =
    Array.isArray(cases) && cases.map((one, at) => ({ name: `Case ${at + 1}`, tool: 'stock', ...one }));
  const file = named ? JSON.stringify({ format: 'mcp-lab-cases', version: 3, cases: named }) : cases;
  return checkServer({ check: { steps: [], cases: { file, atLeast: 1, ...rules } } }, connect, 'typescript');
}

const SEVEN = { match: { structuredContent: { count: 7 } } };

test.each([
  SEVEN,
  { expect: { content: [{ text: 'We have {{*}} lamps.' }] } },
  { match: { content: { $some: { text: { $contains: '7' } } } } },
  { match: { structuredContent: { isOpen: true } } },
  { match: { structuredContent: { late: [] } } },
  { match: { structuredContent: { count: { $atLeast: 7 } } } },
  { tool: 'order', expect: { isError: true } },
])('%j tests something', async (one) => {
  expect((await judge([one])).headline).toBe('Passed. Your server met 2 checks.');
});

test.each([
  { match: {} },
  { match: { isError: false } },
  { match: { content: [{ type: 'text', text: { $minLength: 1 } }] } },
  { match: { content: { $lacks: 'error' } } },
  { match: { structuredContent: { count: { $atLeast: 0 } } } },
  { expect: { content: [{ text: '{{*}}' }] } },
  { expect: { structuredContent: { count: '{{*}}', isOpen: '{{*}}', late: '{{*}}' } } },
  { maxBytes: 9000 },
])('%j does not count', async (one) => {
  expect((await judge([one])).headline).toContain('The case “Case 1” does not count');
});

test('a case that expects an error does not accept a crash', async () => {
  const createBroken = () => {
    const server = new McpServer({ name: 'shop', version: '1' });
    server.registerTool('stock', {}, () => new Map().get('lamp').count);
    return server;
  };
  const { headline } = await judge([{ expect: { isError: true } }], {}, createBroken);
  expect(headline).toContain('“Case 1” gets its error only because the tool crashes');
});

test('a copy counts once, and a refusal does not cover its tool', async () => {
  expect((await judge([SEVEN, SEVEN], { atLeast: 2 })).headline).toContain('count once');
  const refused = { tool: 'order', expect: { isError: true } };
  expect((await judge([SEVEN, refused], { eachTool: true })).headline).toContain('successful call to order');
});

test.each([
  ['{\n"format": }', /cannot be read\. Line 2/],
  [[], /has no case yet/],
  [[SEVEN, { match: { structuredContent: { count: 8 } } }], /“Case 2” fails/],
  [[{ expect: { content: [{ text: '7' }] } }], /It expects "7", and the answer is "We have 7 lamps\."/],
  [[{ tool: 'order', expect: { content: [{ text: '7' }] } }], /with isError: "Closed\."/],
  [[{ tool: undefined, ask: 'How many?', calls: [] }], /You have 0 cases/],
])('%j is refused with its cause', async (cases, cause) => {
  expect(await judge(cases)).toMatchObject({ isPass: false, headline: expect.stringMatching(cause) });
});

test.each([
  ['-    if kg > 30:', '-    if kg > 31:', /line \d+: This bug does not fit the server/],
  ['cases: { atLeast: 1 }', 'value: 1', /need both "cases" in the check/],
  ['```json cases solution', '```json cases right', /one fence marked "json cases solution"/],
  [/diff python bug/g, 'diff bug', /does not fit|needs both a server and its bugs/],
])('a lesson with %s changed is refused', (from, to, cause) => {
  const text = readFileSync('test-support/fixtures/learner-cases.md', 'utf8');
  expect(() => readLesson('a.md', text.replace(from, to))).toThrow(cause);
});
