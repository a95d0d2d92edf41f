import type { Fetch } from '@/mcp/protocol';
import { withCookies } from './cookies';
import { followRedirects } from './follow-redirects';
import { withProxy } from './proxy';

/** How the command and its relay reach a server. Each redirect has its own proxy and cookies. */
export const nodeFetch = (send: Fetch = fetch): Fetch => followRedirects(withCookies(withProxy(send)));
