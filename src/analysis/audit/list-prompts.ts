import { listTrouble } from '@/explain/failures';
import { arrayOf, objectOf, stringOf } from '@/lib/json';
import type { Prompt } from '@/mcp/primitives/items';
import { type Listing, PROMPTS, readPages } from '@/mcp/primitives/lists';
import type { Reply } from '@/mcp/rpc/reply';
import { declares } from '@/mcp/session/server-info';
import type { Exchange } from '@/mcp/wire/exchange';
import { type Prober, Unanswered } from '../prober';

export interface PromptListing extends Listing<Prompt> {
  /** For each prompt, the exchange that listed it. */
  pages: Map<string, Exchange | undefined>;
  /** Why the list is missing or cut short. */
  trouble?: string;
}

/** Unlike the explorer's list, this one is asked for even when it is not declared, and counts toward the cap. */
export async function listPrompts(prober: Prober): Promise<PromptListing> {
  const pages = new Map<string, Exchange | undefined>();
  let trouble: string | undefined;
  const askFor = (params: object): Promise<Reply> =>
    prober.request('prompts/list', params).catch((error: unknown) => {
      if (!(error instanceof Unanswered)) throw error;
      trouble = `prompts/list failed: ${error.message}`;
      return { type: 'cancelled' };
    });
  const listing = await readPages(PROMPTS, askFor, (_, { result, exchange }) => {
    for (const listed of arrayOf(result.prompts)) {
      const name = stringOf(objectOf(listed).name);
      if (name !== undefined && !pages.has(name)) pages.set(name, exchange);
    }
  });
  const isOwed = declares(prober.connection.server, 'prompts') || listing.items.length > 0;
  if (listing.stop && isOwed) trouble ??= listTrouble(listing.stop);
  return { ...listing, pages, trouble };
}
