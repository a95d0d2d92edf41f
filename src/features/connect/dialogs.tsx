import { type ReactNode, useEffect } from 'react';
import { create } from 'zustand';
import { publicAddress, readAddress } from '@/mcp/address';
import { disconnect } from '@/stores/current-server';
import { updateSecrets } from '@/stores/servers';
import { useSignIn } from '@/stores/sign-in';
import { Button } from '@/ui/button';
import { Dialog } from '@/ui/dialog';
import { onDemand } from '@/ui/on-demand';

const SettingsDialog = onDemand('The settings', () => import('./settings-dialog'), null);
const ImportDialog = onDemand('The import', () => import('./import-dialog'), null);

const useOpenDialog = create<{ settingsOf?: string; importing?: string | File }>(() => ({}));
const close = (): void => useOpenDialog.setState({}, true);

export function openSettings(typedAddress: string): void {
  const { url, problem } = readAddress(typedAddress);
  if (url === undefined) return disconnect(typedAddress, problem);
  const key = publicAddress(url);
  if (key !== url) updateSecrets(key, { url });
  useOpenDialog.setState({ settingsOf: key }, true);
}

export function openImport(source: string | File = ''): void {
  useOpenDialog.setState({ importing: source }, true);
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

/** The dialogs about connecting. A JSON file dropped anywhere on the page opens the import. */
export function ConnectDialogs(): ReactNode {
  const { settingsOf, importing } = useOpenDialog();
  useEffect(() => {
    const listening = new AbortController();
    const onDrop = (event: DragEvent): void => {
      const file = event.dataTransfer?.files[0];
      if (!file || event.defaultPrevented) return;
      event.preventDefault();
      openImport(file);
    };
    addEventListener(
      'dragover',
      (event) => event.dataTransfer?.types.includes('Files') && event.preventDefault(),
      listening,
    );
    addEventListener('drop', onDrop, listening);
    return () => listening.abort();
  }, []);
  return (
    <>
      {settingsOf !== undefined && <SettingsDialog serverKey={settingsOf} onClose={close} />}
      {importing !== undefined && <ImportDialog source={importing} onClose={close} />}
      <SignInDialog />
    </>
  );
}
