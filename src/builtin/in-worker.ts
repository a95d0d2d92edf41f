import type { Fetch } from '@/mcp/protocol';
import { networkError, WORKER_FAILED } from '@/mcp/transport/relay';
import { portFetch } from './port-fetch';

/** The SDK's transport wants a web address. `.invalid` never resolves, and no request leaves the page. */
export const HELPDESK_URL = 'http://helpdesk.invalid/mcp';

let helpdesk: Fetch | undefined;

/** Starts the built-in server's worker on first use. */
export const helpdeskFetch: Fetch = (url, init) => {
  if (!helpdesk) {
    const worker = new Worker(new URL('./helpdesk-worker.ts', import.meta.url), { type: 'module' });
    const broken = new AbortController();
    worker.addEventListener('error', () => {
      helpdesk = undefined;
      broken.abort(networkError(WORKER_FAILED));
    });
    helpdesk = portFetch(worker, broken.signal);
  }
  return helpdesk(url, init);
};
