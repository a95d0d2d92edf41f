import { type ReactNode, useEffect, useState } from 'react';
import { openImport, openSettings } from '@/features/connect/dialogs';
import { type Command, CommandPalette } from '@/features/palette/command-palette';
import { screenCommands } from '@/features/palette/screen-commands';
import { HELPDESK_ADDRESS } from '@/mcp/address';
import { connect, disconnect, useCurrentServer } from '@/stores/current-server';
import { withLaunchedServer } from '@/stores/launch';
import { toggleTheme } from '@/stores/preferences';
import { exploreHref, hrefOf, navigate } from '@/stores/route';
import { servers } from '@/stores/servers';
import type { Session } from '@/stores/session';

export interface PaletteProps {
  screens: { path: string; label: string }[];
  onWorkspace: () => void;
  onClose: () => void;
}

const GROUPS = { prompt: 'Prompt', tool: 'Tool', resource: 'Resource' };

const action = (name: string, run: () => void): Command => ({ group: 'Action', name, run });
const link = (group: string, name: string, href: string): Command => ({
  group,
  name,
  run: () => navigate(href),
});

function sessionCommands({ key, catalog }: Session): Command[] {
  const { prompt, tool, resource } = catalog.store.getState();
  const items = [prompt?.items ?? [], tool?.items ?? [], resource?.items ?? []].flat();
  const page = (name: string, id: string): Command =>
    link('Action', name, hrefOf(['explore'], { server: key, page: id }));
  return [
    ...items.map((item) => ({
      group: GROUPS[item.kind],
      name: item.name,
      detail: item.kind === 'resource' ? item.id : item.title,
      run: () => navigate(exploreHref(key, item)),
    })),
    page('Show the overview', 'overview'),
    page('Audit the server', 'audit'),
    page('Show the cases', 'cases'),
    action('Server settings', () => openSettings(key)),
    action('Reconnect', () => connect(key)),
    action('Disconnect', () => disconnect()),
  ];
}

function currentCommands({ screens, onWorkspace }: PaletteProps): Command[] {
  const { session } = useCurrentServer.getState();
  const known = new Map([[HELPDESK_ADDRESS, { name: 'helpdesk' }], ...withLaunchedServer(servers.all())]);
  const explore = (key: string): void => {
    connect(key);
    navigate(exploreHref(key));
  };
  return [
    ...(session ? sessionCommands(session) : []),
    ...screenCommands(),
    ...screens.map(({ path, label }) => link('Screen', label, hrefOf([path]))),
    ...Array.from(known, ([key, { name = key }]) => ({
      group: 'Server',
      name,
      detail: key,
      run: () => explore(key),
    })),
    action('Import servers from a host’s configuration', () => openImport()),
    action('Export, import or erase your work', onWorkspace),
    action('Switch between the light and dark themes', toggleTheme),
  ];
}

async function lessonCommands(): Promise<Command[]> {
  // Offline, the rest of the palette still works.
  const library = await import('@/features/learn/library').catch(() => undefined);
  return ((await library?.listLessons()) ?? []).map(({ title, href }) => link('Lesson', title, href));
}

/** Gathers commands from every feature. */
export default function Palette(props: PaletteProps): ReactNode {
  const [commands, setCommands] = useState(() => currentCommands(props));
  useEffect(() => {
    let isOpen = true;
    // They go last, so that their late arrival moves nothing under the cursor.
    void lessonCommands().then((lessons) => isOpen && setCommands((others) => [...others, ...lessons]));
    return () => void (isOpen = false);
  }, []);
  return <CommandPalette commands={commands} onClose={props.onClose} />;
}
