// An App is given the whole result of its call. The conversation stores only what a model reads, so that is held here.
import { create } from 'zustand';
import { LIMITS } from '@/lib/limits';
import type { AppCall } from '@/mcp/apps/app-host';
import { appUriOf } from '@/mcp/apps/extension';
import type { Tool } from '@/mcp/primitives/items';
import type { Reply } from '@/mcp/rpc/reply';
import type { CallPlace } from '@/stores/conversation';

interface HeldCall extends AppCall {
  place: CallPlace;
  uri: string;
}

export interface OpenedApp {
  call: HeldCall;
  /** As the call names it. */
  server?: string;
  opener: HTMLElement;
}

interface AppCalls {
  /** Newest first. */
  held: HeldCall[];
  shown?: OpenedApp;
}

export const useAppCalls = create<AppCalls>(() => ({ held: [] }));

export function holdForApp(place: CallPlace, tool: Tool, argumentsJson: string, reply: Reply): void {
  const uri = appUriOf(tool);
  if (uri === undefined || reply.type !== 'result') return;
  const call = { place, uri, tool, argumentsJson, result: reply.result };
  useAppCalls.setState(({ held }) => ({ held: [call, ...held].slice(0, LIMITS.appResults) }));
}

export const closeApp = (): void => useAppCalls.setState({ shown: undefined });
