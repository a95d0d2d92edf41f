// The form edits strict JSON. This puts the comments of the draft back into what it made.
import { createScanner, type Node, parseTree } from 'jsonc-parser';
import { indentJson, readTypedJson } from '@/core/json/typed-json';
import { entriesOf } from '@/core/json/json-text';

/** Each on a line of its own, since a `//` would swallow what follows it. */
function commentsIn(text: string): string {
  const scanner = createScanner(text);
  let comments = '';
  while (scanner.getPosition() < text.length) {
    scanner.scan();
    const token = text.slice(scanner.getTokenOffset(), scanner.getPosition());
    if (/^\/[/*]/.test(token)) comments += `${token}\n`;
  }
  return comments;
}

const endOf = ({ offset, length }: Node): number => offset + length;

interface Child {
  key: string;
  value: Node;
  above: string;
  /** The comments that follow it on its line. */
  beside: string;
}

/** Splits the text after a value at the first line break outside a block comment. */
function splitAtLineEnd(gap: string): [string, string] {
  const { length } = /^(?:\/\*[^]*?\*\/|\/\/.*|[ \t,])*/.exec(gap)?.[0] ?? '';
  return [gap.slice(0, length), gap.slice(length)];
}

function childrenOf(typed: string, parent: Node): { children: Child[]; last: string } {
  const nodes = parent.children ?? [];
  let gap = typed.slice(parent.offset + 1, nodes[0]?.offset ?? endOf(parent) - 1);
  const children = nodes.map((node, at) => {
    const [name, value = node] = node.type === 'property' ? (node.children ?? []) : [];
    const above = commentsIn(gap + typed.slice(node.offset, value.offset));
    const [line, rest] = splitAtLineEnd(
      typed.slice(endOf(value), nodes[at + 1]?.offset ?? endOf(parent) - 1),
    );
    gap = rest;
    return { key: String(name ? name.value : at), value, above, beside: commentsIn(line) };
  });
  return { children, last: commentsIn(gap) };
}

function commented(typed: string, node: Node, json: string): string {
  const textOf = (part: Node): string => typed.slice(part.offset, endOf(part));
  const inner = commentsIn(textOf(node));
  const isList = node.type === 'array';
  if (inner === '' || json[0] !== typed[node.offset]) return inner + json;

  const { children, last } = childrenOf(typed, node);
  const members = entriesOf(json);
  // When an item is removed, the later ones move up with their comments.
  const removedAt =
    isList && members.length < children.length
      ? children.findIndex(({ value }, at) => readTypedJson(textOf(value)).json !== members[at]?.[1])
      : Infinity;
  const byKey = new Map(children.map((child) => [child.key, child]));
  const unused = new Set(children);
  const lines = members.map(([key, value], at) => {
    const child = at < removedAt ? byKey.get(key) : children[at + 1];
    const [name, comma] = [isList ? '' : `${JSON.stringify(key)}:`, at < members.length - 1 ? ',' : ''];
    if (!child || !unused.has(child)) return `${name}${value}${comma}\n`;
    unused.delete(child);
    return `${child.above}${name}${commented(typed, child.value, value)}${comma}${child.beside || '\n'}`;
  });
  // A field that is emptied loses its member, and not what was said about it.
  const orphans = [...unused].map(({ above, value, beside }) => above + commentsIn(textOf(value)) + beside);
  return `${json[0]}\n${[...lines, ...orphans, last].join('')}${json.at(-1)}`;
}

/** `json`, indented, with each comment of `typed` beside the member that it was written for. */
export function withCommentsOf(typed: string, json: string): string {
  const text = typed.replace(/^\uFEFF/, '');
  const root = /\/[/*]/.test(text) ? parseTree(text) : undefined;
  if (!root) return indentJson(json);
  const [above, below] = [commentsIn(text.slice(0, root.offset)), commentsIn(text.slice(endOf(root)))];
  return indentJson(`${above}${commented(text, root, json)}\n${below}`.trimEnd());
}
