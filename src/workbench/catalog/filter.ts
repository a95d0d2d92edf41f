import type { Item } from '@/mcp/items';

const searchTexts = new WeakMap<Item[], string[]>();

/** The items whose name, URI, title or description holds every word of the query. */
export function filterItems<T extends Item>(items: T[], query: string): T[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length === 0) return items;
  const texts =
    searchTexts.get(items) ??
    items.map(({ id, name, title = '', description = '' }) =>
      `/${id} ${name} ${title} ${description}`.toLowerCase(),
    );
  searchTexts.set(items, texts);
  return items.filter((_, index) => words.every((word) => texts[index]?.includes(word)));
}
