// Edits objects and lists as JSON text, so that whatever is not being edited keeps its exact spelling.
import { childSpans, rootSpan } from '@/lib/json-spans';

/** The JSON text of each member of an object, or of each item of a list under its index. */
export function membersOf(json: string | undefined): Map<string, string> {
  if (json === undefined) return new Map();
  return new Map(
    childSpans(json, rootSpan(json)).map(({ key, start, end }) => [String(key), json.slice(start, end)]),
  );
}

/** Undefined removes the member. */
export function withMember(json: string | undefined, name: string, value: string | undefined): string {
  const members = membersOf(json);
  if (value === undefined) members.delete(name);
  else members.set(name, value);
  return `{${Array.from(members, ([key, text]) => `${JSON.stringify(key)}:${text}`).join(',')}}`;
}

/** Undefined removes the item. */
export function withItem(json: string | undefined, index: number, value: string | undefined): string {
  const items = [...membersOf(json).values()];
  items.splice(index, 1, ...(value === undefined ? [] : [value]));
  return `[${items.join(',')}]`;
}

/** What a text box shows for a value. */
export function textOfValue(json: string | undefined): string {
  return json?.startsWith('"') ? String(JSON.parse(json)) : (json ?? '');
}

/** What a text box sends. An empty box is left out, and a number box sends what is not a number as the text it is. */
export function valueOfText(text: string, type: 'string' | 'number'): string | undefined {
  if (text === '') return undefined;
  return type === 'number' && /^-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?$/.test(text)
    ? text
    : JSON.stringify(text);
}
