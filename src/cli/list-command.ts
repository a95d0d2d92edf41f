import { listTrouble } from '@/explain/failures';
import { clip } from '@/lib/format';
import type { Connection } from '@/mcp/session/connection';
import type { Item } from '@/mcp/primitives/items';
import { type Listing, loadList, PROMPTS, RESOURCES, TEMPLATES, TOOLS } from '@/mcp/primitives/lists';
import { exitCodeFor } from './exit-codes';
import { oneLine, print, printJson, warn } from './terminal';

const LONGEST_DESCRIPTION = 200;

function linesOf(item: Item): string[] {
  const args =
    item.kind === 'prompt' ? item.arguments.map(({ name, required }) => (required ? name : `[${name}]`)) : [];
  const about = item.description ?? item.title;
  return [
    `  ${oneLine([item.id, ...args].join(' '))}`,
    ...(about ? [`      ${oneLine(clip(about, LONGEST_DESCRIPTION))}`] : []),
  ];
}

export async function list(connection: Connection, { json }: { json?: boolean }): Promise<number> {
  const [tools, resources, resourceTemplates, prompts] = await Promise.all([
    loadList(connection, TOOLS),
    loadList(connection, RESOURCES),
    loadList(connection, TEMPLATES),
    loadList(connection, PROMPTS),
  ]);
  const groups: [field: string, title: string, listing: Listing][] = [
    ['tools', 'Tools', tools],
    ['resources', 'Resources', resources],
    ['resourceTemplates', 'Resource templates', resourceTemplates],
    ['prompts', 'Prompts', prompts],
  ];
  if (json) {
    const lists = groups.map(([field, , { items }]) => [field, items.map(({ definition }) => definition)]);
    printJson({ version: 1, server: connection.server, ...Object.fromEntries(lists) });
  } else {
    const shown = groups.filter(([field, , { items }]) => items.length > 0 || field === 'prompts');
    print(
      shown
        .map(([, title, { items }]) => [`${title} (${items.length})`, ...items.flatMap(linesOf)].join('\n'))
        .join('\n\n'),
    );
  }
  for (const [, , { faults, stop }] of groups)
    for (const text of stop ? [...faults, listTrouble(stop)] : faults) warn(`mcp-lab: ${oneLine(text)}`);
  return exitCodeFor(
    false,
    groups.some(([, , { stop }]) => stop !== undefined),
  );
}
