// Plain words for what goes wrong with an App.
import { clip, formatBytes, formatCount, formatDuration } from '@/core/util/format';
import { LIMITS } from '@/core/util/limits';
import { APP_TYPE } from '@/core/mcp/apps/extension';
import type { AppProblem } from '@/core/apps/problem';
import type { DomainList } from '@/core/apps/policy';
import type { Explanation } from './explanation';
import { describeFailedReply } from './failures';

const LONGEST_QUOTE = 300;

/** Shown with every App, whether or not it declares domains. */
export const LEAK_WARNING =
  'WebRTC cannot always be blocked, so type nothing into an App that its author must not see.';

/** Any other directive is about a file to load. */
const LISTS: Record<string, DomainList> = {
  'connect-src': 'connectDomains',
  'frame-src': 'frameDomains',
  'base-uri': 'baseUriDomains',
};

function explainBlock(address: string, directive: string): Explanation {
  if (address === 'eval')
    return {
      cause: 'The App tried to run text as code, with eval or new Function.',
      next: 'Apps are not allowed to do that. Some libraries only try it, and then work without it.',
    };
  if (address === 'wasm-eval')
    return {
      cause: 'The App tried to run WebAssembly.',
      next: 'Apps are not allowed to do that: the specification’s policy does not allow it.',
    };
  if (directive === 'form-action')
    return {
      cause: `The App was blocked from sending a form to ${address}.`,
      next: 'Call preventDefault in the form’s submit handler, and call a tool from there.',
    };
  return {
    cause: `The App’s request to ${address} was blocked.`,
    next:
      directive === 'object-src'
        ? 'No App may use object or embed.'
        : `Such a request needs its domain in the resource’s _meta.ui.csp.${LISTS[directive] ?? 'resourceDomains'}, and your approval.`,
  };
}

function adviceOnError(message: string): string {
  if (/sandboxed|insecure/.test(message))
    return 'An App has no origin here, and so no storage and no cookies.';
  if (message.includes('RTCPeerConnection'))
    return 'An App may not use WebRTC here. Use fetch or a WebSocket, to a domain that it declares.';
  return 'The browser’s console has the stack.';
}

export function explainAppProblem(problem: AppProblem): Explanation {
  switch (problem.code) {
    case 'not-ui-uri':
      return {
        cause: 'The address of the App does not start with ui://',
        evidence: clip(problem.uri, LONGEST_QUOTE),
        next: 'Serve the App’s HTML as a resource with a ui:// URI, and name that in the tool’s _meta.ui.resourceUri.',
      };
    case 'unread':
      return {
        cause: `The App’s resource ${clip(problem.uri, LONGEST_QUOTE)} could not be read`,
        evidence: clip(describeFailedReply(problem.reply), LONGEST_QUOTE),
        next:
          problem.reply.type === 'error'
            ? 'The tool names this URI in _meta.ui.resourceUri. If the resource is missing, register one with exactly that URI.'
            : 'Check that the server is running, and try again.',
      };
    case 'wrong-type':
      return {
        cause: 'The App’s resource has the wrong type',
        evidence: clip(`${problem.uri} came with ${problem.mimeType ?? 'no mimeType'}`, LONGEST_QUOTE),
        next: `Give the contents that resources/read returns the mimeType ${APP_TYPE}.`,
      };
    case 'no-html':
      return {
        cause: `The App’s resource ${clip(problem.uri, LONGEST_QUOTE)} contains no HTML`,
        next: 'Return one item in contents, with the page as its text, or in base64 as its blob.',
      };
    case 'too-large':
      return {
        cause: `The App is ${formatBytes(problem.bytes)}, and the limit is ${formatBytes(LIMITS.appBytes)}`,
        next: 'Load its large files from a domain that it declares in resourceDomains.',
      };
    case 'no-frame':
      return {
        cause: 'The frame for the App did not load',
        next: 'Check your connection, and try again. The site must serve app-frame.html, and let its own pages frame it.',
      };
    case 'flood':
      return {
        cause: `The App was stopped: it sent over ${formatCount(LIMITS.appMessagesPerSecond)} messages in a second`,
        next: 'The Wire shows what it sent. Look for a loop.',
      };
    case 'left':
      return {
        cause: 'The App was stopped: it tried to go to another page',
        evidence: problem.address,
        next: 'An App must stay in its frame. It can ask the host to open a link, with ui/open-link.',
      };
    case 'silent':
      return {
        cause: `The App has not finished its handshake after ${formatDuration(LIMITS.appStartMs)}, so it has no result to show.`,
        next: 'It must send ui/initialize, and after the reply ui/notifications/initialized. app.connect() does both.',
      };
    case 'not-json-rpc':
      return {
        cause: 'The App posted a message that is not JSON-RPC.',
        next: 'Post an object with jsonrpc: "2.0" and a method, not a string.',
      };
    case 'script-error':
      return {
        cause: `A script of the App failed${problem.line ? ` on line ${problem.line}` : ''}:`,
        evidence: problem.message,
        next: adviceOnError(problem.message),
      };
    case 'blocked':
      return explainBlock(problem.address, problem.directive);
    case 'link':
      return {
        cause: `A link in the App to ${problem.address} was not followed.`,
        next: 'An App asks the host to open a link, with ui/open-link.',
      };
    case 'rounded':
      return {
        cause: `The App got ${problem.original} as ${problem.rounded}: in any host, JavaScript rounds integers above 2^53.`,
        next: 'Have the server send such integers as strings.',
      };
    case 'sent-rounded':
      return {
        cause: `The App’s ${problem.method} was refused: its ${problem.rounded} may be ${problem.original}, rounded, and so name another record.`,
        next: 'Have the server send such integers as strings, and the App keep them so.',
      };
    case 'unsupported':
      return {
        cause: `The App sent ${clip(problem.method, LONGEST_QUOTE)}, which MCP Lab does not offer.`,
        next: 'An App should check the hostCapabilities in the reply to ui/initialize.',
      };
    case 'invalid':
      return {
        cause: `The App’s ${clip(problem.method, LONGEST_QUOTE)} was refused:`,
        evidence: clip(problem.message, LONGEST_QUOTE),
        next: 'The Wire has the request.',
      };
  }
}
