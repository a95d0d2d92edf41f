import { clip } from '@/lib/format';
import { maskParameters } from '@/lib/secret-names';
import type { SignInFailure } from '@/mcp/failure';
import { hidesChallenge } from '@/mcp/session/signs';
import type { HttpRecord } from '@/mcp/wire/exchange';
import type { Explanation } from './explanation';
import { explainStatus } from './http-failures';
import type { Settings } from './settings';

const START_OVER = 'Connect again to start over.';

function tried(steps: HttpRecord[]): string {
  const lines = steps.map(
    ({ method, url, status, networkError }) =>
      `${method} ${maskParameters(url)} → ${status ?? networkError?.code ?? 'no answer that the page may read'}`,
  );
  return `Tried:\n${lines.join('\n')}`;
}

function nextStep(last: HttpRecord | undefined, redirectUrl: string): string {
  if (!globalThis.crypto.subtle)
    return 'Browsers allow sign-in only on an https page or on localhost. Open MCP Lab from one of those.';
  if (last?.networkError && !last.networkError.code)
    return 'The last step is down, or has no CORS headers. The mcp-lab command avoids CORS.';
  return `If the server needs a client that is registered beforehand, register one with the redirect address ${redirectUrl}, and enter its ID in the server settings.`;
}

export function explainSignIn(failure: SignInFailure, settings: Settings): Explanation {
  switch (failure.code) {
    case 'sign-in-nowhere': {
      const words = explainStatus(failure.challenge, settings);
      const expose = {
        label: 'If it does use OAuth, it must let pages read its challenge',
        text: 'Access-Control-Expose-Headers: WWW-Authenticate',
      };
      return {
        ...words,
        evidence: `${words.evidence}\nIt has no OAuth metadata that could be read, so there is nowhere to sign in. ${tried(failure.steps)}`,
        snippets: hidesChallenge(failure.challenge.http) ? [expose] : undefined,
      };
    }
    case 'sign-in-failed':
      return {
        cause: 'Signing in failed.',
        evidence: `${clip(failure.reason, 400)}\n${tried(failure.steps)}`,
        next: nextStep(failure.steps.at(-1), failure.redirectUrl),
      };
    case 'sign-in-address':
      return {
        cause: 'The sign-in address is not a web address, so it was not opened.',
        evidence: failure.address,
        next: 'Do not trust this server.',
      };
    case 'sign-in-state':
      return {
        cause: 'The answer does not belong to this sign-in.',
        evidence: 'Its state parameter is not the one that was sent.',
        next: START_OVER,
      };
    case 'sign-in-refused':
      return { cause: 'The sign-in was refused.', evidence: failure.reason, next: START_OVER };
  }
}
