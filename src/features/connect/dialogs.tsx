import type { ReactNode } from 'react';
import { create } from 'zustand';
import { randomId } from '@/lib/random';
import { publicAddress, readAddress } from '@/mcp/address';
import { disconnect, useCurrentServer } from '@/stores/current-server';
import { notify } from '@/stores/notices';
import { updateSecrets } from '@/stores/servers';
import { useSignIn } from '@/stores/sign-in';
import { Button } from '@/ui/button';
import { Dialog } from '@/ui/dialog';
import { onDemand } from '@/ui/on-demand';

const SettingsDialog = onDemand('The settings', () => import('./settings-dialog'), null);
const ImportDialog = onDemand('The import', () => import('./import-dialog'), null);

const useOpenDialog = create<{ settingsOf?: string; importing?: { source: string | File; key: string } }>(
  () => ({}),
);
const close = (): void => useOpenDialog.setState({}, true);

/** With no address, those of the server that is connected. */
export function openSettings(typedAddress: string): void {
  const { session } = useCurrentServer.getState();
  const { url, problem } = readAddress(typedAddress.trim() || (session?.key ?? ''));
  if (url === undefined)
    return session ? notify(`This address has no settings. ${problem}`) : disconnect(typedAddress, problem);
  const key = publicAddress(url);
  if (key !== url) updateSecrets(key, { url });
  useOpenDialog.setState({ settingsOf: key }, true);
}

export function openImport(source: string | File = ''): void {
  useOpenDialog.setState({ importing: { source, key: randomId() } }, true);
}

function SignInDialog(): ReactNode {
  const { request } = useSignIn();
  if (!request) return null;
  const scope = request.url.searchParams.get('scope');
  return (
    <Dialog title="This server wants you to sign in" onClose={request.decline}>
      <p className="wrap-anywhere">
        A window opens at <strong>{request.url.host}</strong>. MCP Lab never sees your password, and what you
        have typed here stays.
      </p>
      {scope && <p className="wrap-anywhere text-muted">Access asked for: {scope}</p>}
      <div className="flex gap-2">
        <Button tone="primary" onClick={request.open}>
          Sign in
        </Button>
        <Button onClick={request.decline}>Not now</Button>
      </div>
    </Dialog>
  );
}

/** The dialogs about connecting. */
export function ConnectDialogs(): ReactNode {
  const { settingsOf, importing } = useOpenDialog();
  return (
    <>
      {settingsOf !== undefined && <SettingsDialog serverKey={settingsOf} onClose={close} />}
      {importing && <ImportDialog key={importing.key} source={importing.source} onClose={close} />}
      <SignInDialog />
    </>
  );
}
