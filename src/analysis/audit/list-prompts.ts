import { clip, formatCount } from '@/lib/format';
import { arrayOf, objectOf, stringOf } from '@/lib/json';
import { LIMITS } from '@/lib/limits';
import { declares } from '@/mcp/session/server-info';
import type { Prompt } from '@/mcp/primitives/items';
import { type Listing, ListReader, PROMPTS } from '@/mcp/primitives/lists';
import { troubleOf } from '@/explain/failures';
import type { Exchange } from '@/mcp/wire/exchange';
import { type Prober, Unanswered } from '../prober';

export interface PromptListing extends Listing<Prompt> {
  /** For each prompt, the exchange that listed it. */
  pages: Map<string, Exchange | undefined>;
}

/** Unlike the explorer's list, this one is asked for even when it is not declared, and counts toward the cap. */
export async function listPrompts(prober: Prober): Promise<PromptListing> {
  const reader = new ListReader(PROMPTS);
  const pages = new Map<string, Exchange | undefined>();
  const cursors = new Set<string>();
  const isDeclared = declares(prober.connection.server, 'prompts');
  let entry: Exchange | undefined;
  const end = (trouble?: string): PromptListing => ({ ...reader.listing(), pages, entry, trouble });

  for (let cursor: string | undefined, count = 1; ; count++) {
    const reply = await prober.request('prompts/list', { cursor }).catch((error: unknown) => {
      if (error instanceof Unanswered) return error;
      throw error;
    });
    if (reply instanceof Unanswered) return end(`prompts/list failed: ${reply.message}`);
    entry ??= reply.exchange;
    if (reply.type !== 'result')
      return end(isDeclared ? `prompts/list failed: ${troubleOf(reply)}` : undefined);
    for (const fault of reply.faults) reader.fault(fault);
    for (const listed of arrayOf(reply.result.prompts)) {
      const name = stringOf(objectOf(listed).name);
      if (name !== undefined && !pages.has(name)) pages.set(name, reply.exchange);
    }
    cursor = stringOf(reply.result.nextCursor);
    const isRepeat = cursor !== undefined && cursors.has(cursor);
    const added = reader.addPage(reply.result, isRepeat);
    if (reader.isOverLimit) return end(`The list passed ${formatCount(LIMITS.listItems)} items, its limit.`);
    if (cursor === undefined) return end();
    if (isRepeat && added === 0) {
      reader.fault(`prompts/list gives the cursor “${clip(cursor, 40)}” again and again, so it never ends.`);
      return end();
    }
    if (count === LIMITS.listPages) return end(`The list passed ${formatCount(count)} pages, its limit.`);
    cursors.add(cursor);
  }
}
