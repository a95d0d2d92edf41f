import { ERROR_CODES } from '@/mcp/protocol';
import type { Reply } from '@/mcp/rpc/reply';
import { omissions } from '../omissions';
import { provedBy, type Rule } from '../rule';

const UNKNOWN_PROMPT = 'mcp-lab-no-such-prompt';
const WHY = 'With -32602 (Invalid params), a host can tell the user’s mistake from a broken server.';

/** Undefined when the answer is the right one. */
function wrongAnswer(reply: Reply): string | undefined {
  if (reply.type === 'result') return 'a result, not an error';
  if (reply.type !== 'error') return `HTTP ${reply.http?.status} with no JSON-RPC error`;
  const { code } = reply.error;
  return code === ERROR_CODES.invalidParams ? undefined : `error ${code ?? 'with no code'}`;
}

export const wrongErrorCode: Rule = {
  id: 'wrong-error-code',
  severity: 'warning',
  finds: 'A missing argument or an unknown prompt gets something other than -32602',
  fix: 'Answer with a JSON-RPC error whose code is -32602. An ordinary exception usually becomes -32603, so throw your SDK’s protocol error.',
  lesson: 'arguments-and-errors',
  async *onServer({ prober, listing }) {
    if (listing.items.length === 0) return;
    const reply = await prober.request('prompts/get', { name: UNKNOWN_PROMPT, arguments: {} });
    const answer = wrongAnswer(reply);
    if (answer)
      yield { message: `A Get of a prompt that does not exist got ${answer}. ${WHY}`, entry: reply.exchange };
  },
  async *onPrompt(context) {
    for await (const [argument, trial] of omissions(context)) {
      const answer = trial.isAccepted ? undefined : wrongAnswer(trial.reply);
      if (answer)
        yield { argument, message: `A Get without ${argument} got ${answer}. ${WHY}`, ...provedBy(trial) };
    }
  },
};
