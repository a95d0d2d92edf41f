import { object, offering, tool } from '../../test-support/servers/definitions.mjs';
import { host } from '../../test-support/servers/host.mjs';
import { range } from '../../test-support/servers/parts.mjs';
import { runCommand } from '../support/processes.mjs';

/** Five parameters, one of them nested. One has no description, so that each tool draws a finding. */
const typical = (index) =>
  tool(`search_records_${index}`, {
    description: `Searches the records of table ${index}, and returns those that match. Use it before changing a record.`,
    inputSchema: object(
      {
        query: { type: 'string', description: 'The words to look for' },
        limit: { type: 'integer', minimum: 1, maximum: 100 },
        order: { enum: ['newest', 'oldest'], description: 'Which come first' },
        owner: { type: 'string', pattern: `^U${index}-\\d+$`, description: 'The id of a user' },
        filters: { type: 'array', items: { $ref: '#/$defs/filter' }, description: 'All must hold' },
      },
      {
        required: ['query'],
        $defs: { filter: object({ field: { type: 'string' }, value: { type: 'string' } }) },
      },
    ),
    outputSchema: object({ ids: { type: 'array', items: { type: 'string' } } }),
  });

const ANSWER = { content: [{ type: 'text', text: '{"ids":[]}' }], structuredContent: { ids: [] } };

/** `mcp-lab check` on that many tools, from the start of the process to its exit, in ms. */
export async function timeAudit(count, ...options) {
  const methods = { 'tools/call': () => ANSWER };
  const served = await host({ audited: offering({ tools: range(count, typical) }, { methods }) });
  try {
    const start = performance.now();
    const { code, stdout, stderr } = await runCommand([
      'check',
      served.urlOf('audited'),
      '--json',
      ...options,
    ]);
    const time = performance.now() - start;
    const { checkedTools, calledTools } = code === 0 ? JSON.parse(stdout) : {};
    if ((options.includes('--call') ? calledTools : checkedTools)?.length !== count)
      throw new Error(`The audit fell short: ${stderr}${stdout.slice(-500)}`);
    return time;
  } finally {
    served.close();
  }
}
