// An App is given the whole result of its call. The conversation stores only what a model reads, so that is held here.
import { create } from 'zustand';
import { LIMITS } from '@/core/util/limits';
import type { AppCall } from '@/core/apps/app-host';
import { appUriOf, type Reply, type Tool } from '@/core/mcp';
import type { CallPlace } from '@/web/stores/conversation';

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
  const call = { place, uri, tool, argumentsJson, reply };
  useAppCalls.setState(({ held }) => ({ held: [call, ...held].slice(0, LIMITS.appResults) }));
}

export const closeApp = (): void => useAppCalls.setState({ shown: undefined });
