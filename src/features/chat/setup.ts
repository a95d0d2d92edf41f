import { useMemo } from 'react';
import { useStore } from 'zustand';
import type { ServerInfo } from '@/mcp/session/server-info';
import type { Tool } from '@/mcp/primitives/items';
import type { Listing } from '@/stores/catalog';
import type { Setup } from '@/chat/request';
import { offerTools } from '@/chat/tools';
import { chatSwitches, useModel } from '@/stores/model-settings';
import { useStored } from '@/stores/storage';
import { useSession, useStatus } from '@/workbench/session-context';

/** What goes with the conversation in every request. */
export function setupOf(
  server: ServerInfo | undefined,
  listing: Listing<Tool> | undefined,
  { model, instructions = true, tools = true }: { model?: string; instructions?: boolean; tools?: boolean },
): Setup {
  return {
    model,
    instructions: instructions ? server?.instructions : undefined,
    tools: offerTools((tools && listing?.items) || []),
  };
}

export const useToolListing = (): Listing<Tool> | undefined =>
  useStore(useSession().catalog.store, ({ tool }) => tool);

export function useSetup(): Setup {
  const { server } = useStatus();
  const listing = useToolListing();
  const model = useModel()?.model;
  const instructions = useStored(chatSwitches, 'instructions');
  const tools = useStored(chatSwitches, 'tools');
  return useMemo(
    () => setupOf(server, listing, { model, instructions, tools }),
    [server, listing, model, instructions, tools],
  );
}
