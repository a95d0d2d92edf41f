import { HELPDESK_ADDRESS } from '@/mcp/address';
import { connect, disconnect } from '@/stores/current-server';
import { withLaunchedServer } from '@/stores/launch';
import { exploreHref, navigate } from '@/stores/route';
import { servers } from '@/stores/servers';
import type { Session } from '@/stores/session';
import { action, type Command } from '@/ui/commands';
import { openImport, openSettings } from './dialogs';

export const connectionCommands = ({ key }: Session): Command[] => [
  action('Server settings', () => openSettings(key)),
  action('Reconnect', () => connect(key)),
  action('Disconnect', () => disconnect()),
];

export function serverCommands(): Command[] {
  const known = new Map([[HELPDESK_ADDRESS, { name: 'helpdesk' }], ...withLaunchedServer(servers.all())]);
  return [
    ...Array.from(known, ([key, { name = key }]) => ({
      group: 'Server',
      name,
      detail: key,
      run: () => {
        connect(key);
        navigate(exploreHref(key));
      },
    })),
    action('Import servers from a host’s configuration', () => openImport()),
  ];
}
