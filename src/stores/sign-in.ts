import { create } from 'zustand';
import type { SignInOptions } from '@/mcp/auth/sign-in';
import { secretsOf, servers, updateSecrets } from './servers';

export interface SignInRequest {
  url: URL;
  /** Call from a click: browsers block other popups. */
  open: () => void;
  decline: () => void;
}

export const useSignIn = create<{ request?: SignInRequest }>(() => ({}));

export const redirectUrl = (): string => new URL('oauth-callback.html', location.href).href;

function authorize(url: URL, signal: AbortSignal): Promise<URLSearchParams> {
  return new Promise((resolve) => {
    const channel = new BroadcastChannel('mcp-lab-sign-in');
    const finish = (answer: URLSearchParams): void => {
      channel.close();
      signal.removeEventListener('abort', decline);
      useSignIn.setState({ request: undefined });
      resolve(answer);
    };
    const decline = (): void =>
      finish(
        new URLSearchParams({
          state: url.searchParams.get('state') ?? '',
          error: 'You chose not to sign in',
        }),
      );
    const open = (): void => {
      // Only the tab that opened the popup listens for its answer.
      channel.onmessage = ({ data }: MessageEvent<string>) => finish(new URLSearchParams(data));
      window.open(url, '_blank', 'popup,noopener,width=520,height=720');
    };
    signal.addEventListener('abort', decline);
    useSignIn.setState({ request: { url, open, decline } });
  });
}

export function signInOptions(key: string): SignInOptions {
  return {
    redirectUrl: redirectUrl(),
    clientId: servers.get(key)?.clientId,
    clientSecret: secretsOf(key).clientSecret,
    store: {
      load: () => secretsOf(key).credentials ?? {},
      save: (credentials) => updateSecrets(key, { credentials }),
    },
    authorize,
  };
}
