import type { ReactNode } from 'react';
import { create } from 'zustand';
import { randomId } from '@/lib/random';
import { readAddress } from '@/mcp/address';
import { disconnect, useCurrentServer } from '@/stores/servers/current-server';
import { notify } from '@/stores/notices';
import { holdAddress } from '@/stores/servers/server-address';
import { useSignIn } from '@/stores/secrets/sign-in';
import { onDemand } from '@/ui/on-demand';

const SettingsDialog = onDemand('The settings', () => import('./settings-dialog'), null);
const CredentialDialogs = onDemand('The sign-in', () => import('./credential-dialogs'), null);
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
  const key = holdAddress(url);
  useOpenDialog.setState({ settingsOf: key }, true);
}

export function openImport(source: string | File = ''): void {
  useOpenDialog.setState({ importing: { source, key: randomId() } }, true);
}

/** The dialogs about connecting. */
export function ConnectDialogs(): ReactNode {
  const { settingsOf, importing } = useOpenDialog();
  const isAsking = useSignIn(({ request, redirect }) => Boolean(request ?? redirect));
  return (
    <>
      {settingsOf !== undefined && <SettingsDialog serverKey={settingsOf} onClose={close} />}
      {importing && <ImportDialog key={importing.key} source={importing.source} onClose={close} />}
      {isAsking && <CredentialDialogs />}
    </>
  );
}
