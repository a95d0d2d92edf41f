// Reports on the course in fixtures/graded, and the gradebook that they give.
import { readFileSync } from 'node:fs';
import Papa from 'papaparse';
import { pathOf } from './paths.mjs';

export const GRADED = pathOf('test-support/fixtures/graded');

const SAMPLE = JSON.parse(readFileSync(pathOf('e2e/stored/report-2.json'), 'utf8'));

/** A server whose tool `fee` returns this expression. */
export const feeServer = (fee, before = '') => `import { McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { z } from 'zod';
${before}
const shop = new McpServer({ name: 'shop', version: '1.0.0' });
shop.registerTool('fee', { inputSchema: z.object({ total: z.number() }) }, ({ total }) => ({
  content: [{ type: 'text', text: String(${fee}) }],
}));
serveStdio(() => shop);`;

export const pythonFeeServer = (fee, before = '') => `from mcp.server import MCPServer
${before}
mcp = MCPServer("shop")

@mcp.tool()
def fee(total: float) -> str:
    return str(${fee})

mcp.run()`;

/** `work` is by the exercise's id. Each report claims a pass. */
export function reportOf(number, name, work, course = { id: 'shipping', title: 'Shipping', lesson: 'fees' }) {
  const exercises = Object.entries(work).map(([id, fields]) => ({
    lesson: course.lesson,
    id,
    title: id,
    state: 'passed',
    language: fields.python === undefined ? 'typescript' : 'python',
    ...fields,
  }));
  const courses = [{ id: course.id, title: course.title, exercises, answers: [] }];
  return JSON.stringify({ ...SAMPLE, learner: number.toString(16).padStart(32, '0'), name, courses });
}

export const rowsOf = (csv) => Papa.parse(csv, { header: true, skipEmptyLines: true }).data;
