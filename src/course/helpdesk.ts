import type { ServerOptions } from '@/mcp/session/connection';
import { HELPDESK_URL, helpdeskFetch } from '@/builtin/in-worker';

/** Pinned, since a worker that is slow to load would be taken for a server that ignores `server/discover`. */
export const HELPDESK: ServerOptions = { url: HELPDESK_URL, fetch: helpdeskFetch, dialect: 'modern' };
