import type { ReactNode } from 'react';
import type { Item } from '@/mcp/primitives/items';
import { findItem, type Lists } from '@/stores/catalog';
import { OptionRows, type Options } from '@/ui/options';
import { filterItems } from '@/workbench/catalog/filter';
import { PRIMITIVES } from '@/workbench/primitives';
import type { Command } from './command';

const ROW_HEIGHT = 32;

/** Names that begin with the query come first, and the very name before those. Any URI can be attached. */
export function matchesOf(lists: Lists, { kind, query }: Command): Item[] {
  const found = filterItems<Item>(lists[kind]?.items ?? [], query);
  const typedUri =
    kind === 'resource' && query.includes('://') ? findItem(lists, { kind, id: query }) : undefined;
  if (found.length === 0 && typedUri) return [typedUri];
  const rank = ({ id }: Item): number => (id === query ? 0 : id.startsWith(query) ? 1 : 2);
  return found.toSorted((a, b) => rank(a) - rank(b));
}

function whyEmpty(lists: Lists, { kind }: Command): string {
  const listing = lists[kind];
  if (!listing) return `Listing the server’s ${kind}s…`;
  const cause =
    listing.items.length > 0 ? `No ${kind} matches.` : (listing.trouble ?? `This server has no ${kind}s.`);
  return `${cause} Press Escape to keep this as plain text.`;
}

interface CommandListProps {
  command: Command;
  lists: Lists;
  options: Options<Item>;
}

/** The choices for a command. The focus stays in the message field. */
export function CommandList({ command, lists, options }: CommandListProps): ReactNode {
  const { group, chooser } = PRIMITIVES[command.kind];
  return (
    <div
      onMouseDown={(event) => event.preventDefault()}
      className="absolute inset-x-3 bottom-full z-10 overflow-hidden rounded-lg border bg-surface shadow-xl"
    >
      <p className="eyebrow border-b px-3 py-1.5">{chooser}</p>
      {options.items.length === 0 ? (
        <p role="status" className="px-3 py-2 wrap-anywhere text-muted">
          {whyEmpty(lists, command)}
        </p>
      ) : (
        <OptionRows
          key={command.query}
          label={group}
          options={options}
          rowHeight={ROW_HEIGHT}
          className="max-h-[min(16rem,35dvh)]"
        >
          {(item) => (
            <>
              <span className="max-w-full shrink-0 truncate font-mono text-[13px]">
                {item.kind === 'prompt' && '/'}
                <span>{item.id}</span>
              </span>
              <span className="truncate text-xs text-muted">{item.description ?? item.title}</span>
            </>
          )}
        </OptionRows>
      )}
    </div>
  );
}
