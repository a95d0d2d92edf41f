// Failures of a single request, in words. diagnosis.ts adds those that need the whole attempt to connect.
import { clip, formatBytes, formatDuration, messageOf } from '@/lib/format';
import { LIMITS } from '@/lib/limits';
import { webUrl } from './address';
import { TooLargeError } from './transport/body-reader';
import type { Failure } from './rpc/reply';
import { NO_PROCESS, PROCESS_ENDED, RELAY_GONE, STALE_TOKEN, WORKER_FAILED } from './transport/relay';
import { headerOf, type Exchange } from './wire/exchange';

export const CLOSED: Failure = {
  cause: 'The connection closed before the reply came.',
  next: 'Connect again, then repeat the request.',
};

export const TOO_MANY_ROUNDS: Failure = {
  cause: `The server still wanted input after ${LIMITS.inputRounds} rounds, which is the limit for one request.`,
  next: 'Check that the server reads inputResponses and requestState. The Wire shows each round.',
};

export function silence(ms: number): Failure {
  return {
    cause: `Timed out: the server was silent for ${formatDuration(ms)}.`,
    evidence: 'Neither a reply nor a progress notification came in that time.',
    next: 'Check the server’s own log. If it only needs longer, raise the time-out in the server settings.',
  };
}

export function brokenStream(error?: unknown): Failure {
  if (error instanceof TooLargeError) {
    return {
      cause: `The reply is larger than ${formatBytes(LIMITS.replyBytes)}, the limit for one reply or stream event.`,
      next: 'Ask for less, or have the server return a resource link in place of the data.',
    };
  }
  return {
    cause: 'The connection dropped before the reply.',
    evidence: 'The response ended with no complete reply in it.',
    next: 'The server may have crashed or restarted: check its log. The request may have run, so it was not sent again.',
  };
}

export function bodyEvidence({ http, reply }: Exchange): string {
  const body = reply?.text.trim();
  return `${http?.method} ${http?.url} answered HTTP ${http?.status}${body ? `: ${clip(body, 600)}` : ', with no body.'}`;
}

/** A 401 must carry WWW-Authenticate, so a page that sees none has most likely not been allowed to. */
export function hidesChallenge(entry: Exchange | undefined): boolean {
  const http = entry?.http;
  return (
    http?.status === 401 &&
    !http.isRelayed &&
    headerOf(http.responseHeaders, 'www-authenticate') === undefined
  );
}

export function isWebPage({ http, reply }: Exchange): boolean {
  return (
    /html/i.test(headerOf(http?.responseHeaders, 'content-type') ?? '') ||
    /^\s*<(!doctype|html)/i.test(reply?.text ?? '')
  );
}

function wordsForStatus(entry: Exchange, status: number): Failure {
  if (status === 401) {
    return {
      cause: 'The server wants credentials (HTTP 401).',
      next: headerOf(entry.http?.requestHeaders, 'authorization')
        ? 'It refused the ones that were sent. Check the token in the server settings: it may be mistyped or expired.'
        : 'Add a bearer token or the header that it expects in the server settings.',
      wantsCredentials: true,
    };
  }
  if (status === 403) {
    return {
      cause: 'The server refused access (HTTP 403).',
      next: 'Check that your credentials have the rights it asks for, and that the server allows this page’s origin.',
      wantsCredentials: true,
    };
  }
  if (status === 429) {
    const wait = headerOf(entry.http?.responseHeaders, 'retry-after');
    const when = wait === undefined ? 'in a moment' : /^\d+$/.test(wait) ? `in ${wait} s` : `after ${wait}`;
    return { cause: 'The server is limiting requests (HTTP 429).', next: `Try again ${when}.` };
  }
  if (status >= 500) {
    return {
      cause: `The server failed (HTTP ${status}).`,
      next: 'The fault is on the server’s side. Check its log, then try again.',
    };
  }
  if (status >= 300) {
    return {
      cause: `The server refused the request (HTTP ${status}).`,
      next: 'Its answer above may say why. The Wire shows what was sent.',
    };
  }
  return {
    cause: isWebPage(entry)
      ? 'This address serves a web page, not MCP.'
      : 'The answer is not an MCP message.',
    next: 'Look in the server’s documentation for its MCP endpoint. It often ends in /mcp or /sse.',
  };
}

/** Failures of our own parts, for which the address would be no evidence. */
const OWN_FAILURES = new Map<string | undefined, Failure>([
  [
    RELAY_GONE,
    {
      cause: 'The mcp-lab command that served this page has stopped.',
      next: 'This server could not be reached without it. Start it again, and open the address that it prints.',
    },
  ],
  [
    STALE_TOKEN,
    {
      cause: 'This tab belongs to an earlier launch of the mcp-lab command.',
      next: 'This server could not be reached without the command. Open the address that it printed.',
    },
  ],
  [
    PROCESS_ENDED,
    {
      cause: 'The server’s process has ended.',
      next: 'Its exit code and last output may say why. Mend that, then restart it.',
    },
  ],
  [
    NO_PROCESS,
    {
      cause: 'This launch of mcp-lab started no process.',
      next: 'Start it with one, as in: mcp-lab -- node server.js',
    },
  ],
  [
    WORKER_FAILED,
    {
      cause: 'The built-in server could not be loaded.',
      next: 'Go online and try again. Once loaded, it works offline.',
    },
  ],
]);

function wordsForNetwork(code: string | undefined, host: string): Failure {
  if (code === 'ECONNREFUSED') {
    return {
      cause: `Nothing is listening at ${host}.`,
      next: 'Start the server, and check the port in the address.',
    };
  }
  if (code === 'ENOTFOUND' || code === 'EAI_AGAIN') {
    return {
      cause: `The name ${host} could not be found.`,
      next: 'Check its spelling, and your network connection.',
    };
  }
  if (code === 'bad port') {
    return {
      cause: `The port of ${host} is one that browsers and fetch refuse to use.`,
      next: 'Run the server on another port.',
    };
  }
  if (code && /CERT|SELF_SIGNED|VERIFY/.test(code)) {
    return {
      cause: `The certificate of ${host} is not trusted.`,
      next: 'Renew it, or name its authority in NODE_EXTRA_CA_CERTS and start mcp-lab again.',
    };
  }
  if (code && /SSL|TLS|EPROTO/.test(code)) {
    return {
      cause: `${host} did not accept a secure connection.`,
      next: 'If it speaks plain HTTP, start the address with http://.',
    };
  }
  if (code && /TIME/.test(code)) {
    return {
      cause: `Timed out: ${host} did not answer.`,
      next: 'Check the address, and any firewall or VPN between you and it.',
    };
  }
  return {
    cause: `The request to ${host} got no answer.`,
    next: code
      ? 'Check that the server is running, then try again.'
      : 'Either the server has stopped, or its CORS settings refuse a header of this request. Check that it is running, then try again.',
  };
}

/** Explains an exchange that ended with no JSON-RPC reply. */
export function failureOf(entry: Exchange | undefined, error?: unknown): Failure {
  const http = entry?.http;
  if (entry && http?.status !== undefined)
    return { ...wordsForStatus(entry, http.status), evidence: bodyEvidence(entry) };
  if (http?.networkError) {
    const { code } = http.networkError;
    const evidence = `${http.method} ${http.url} got no response${code ? ` (${code})` : ''}.`;
    return (
      OWN_FAILURES.get(code) ?? { ...wordsForNetwork(code, webUrl(http.url)?.host ?? http.url), evidence }
    );
  }
  return {
    cause: 'The request could not be sent.',
    evidence: messageOf(error),
    next: 'Check the headers in the server settings, then connect again.',
  };
}
