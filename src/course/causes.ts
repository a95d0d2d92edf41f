// Says in a learner's terms why a request failed.
import { troubleOf } from '@/explain/failures';
import type { Unsuccessful } from '@/mcp/rpc/reply';
import type { ServerInfo } from '@/mcp/session/server-info';
import type { ServerLanguage, Step } from './course';

export interface Circumstances {
  step: Step;
  server?: ServerInfo;
  language: ServerLanguage;
}

export function causeOfRefusal(reply: Unsuccessful, _circumstances: Circumstances): string {
  // The SDK ends some errors with pages of JSON, which the verdict shows below.
  return `The request failed: ${troubleOf(reply).replace(/:? ?\[\n[^]*/, '.')}`;
}
