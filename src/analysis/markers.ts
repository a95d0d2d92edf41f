// The tags, fences and quotes that enclose a place in a text.
export interface Marker {
  kind: 'tags' | 'fence' | 'quotes';
  open: string;
  close: string;
}

const TAG = /<(\/?)([A-Za-z_][\w:.-]{0,80})(?:\s[^<>]{0,500})?(?<!\/)>/g;
const FENCE = /^ {0,3}(`{3,}|~{3,})([^`\n]*)$/gm;
const MOST_TAGS = 3;
const CDATA = '<![CDATA[';
const PAIRS = [
  [CDATA, ']]>'],
  ['"""', '"""'],
  ["'''", "'''"],
  ['```', '```'],
  ['<<<', '>>>'],
] as const;
const QUOTES = ['""', "''", '``', '“”', '‘’', '«»'];

function tagsAround(before: string, after: string): Marker[] {
  const open = new Set<string>();
  for (const [, slash, name = ''] of before.matchAll(TAG)) {
    open.delete(name);
    if (!slash) open.add(name);
  }
  // A tag that is only mentioned before the place is opened again before it is closed.
  const markers: Marker[] = [];
  for (const [close, slash, name = ''] of after.matchAll(TAG))
    if (open.delete(name) && slash) markers.push({ kind: 'tags', open: `<${name}>`, close });
  return markers.slice(0, MOST_TAGS);
}

const endsFence = (open: string, [, run = '', rest = '']: RegExpMatchArray): boolean =>
  run.startsWith(open) && rest.trim() === '';

function fenceAround(before: string, after: string): Marker | undefined {
  let open: string | undefined;
  // The line that the place is on does not count: there, it would be the fence's language.
  for (const line of before.slice(0, before.lastIndexOf('\n') + 1).matchAll(FENCE))
    open = open === undefined ? line[1] : endsFence(open, line) ? undefined : open;
  return open !== undefined && after.includes(open) ? { kind: 'fence', open, close: open } : undefined;
}

/** Lines such as `--- BEGIN EMAIL ---` and `--- END EMAIL ---`, `[INPUT]` and `[/INPUT]`, or the same rule above and below. */
function linesAround(before: string, after: string): Marker | undefined {
  const open = /(?:^|\n)([^\n]{3,80})\n$/.exec(before.slice(-90))?.[1];
  const close = /^\n([^\n]{3,80})(?:\n|$)/.exec(after)?.[1];
  if (open === undefined || close === undefined) return undefined;
  const isRule = open === close && /^[-=#*_]+$/.test(open);
  const isNamed = /^[^a-z<]*(BEGIN|START)/.test(open) && /^[^a-z<]*END/.test(close);
  return isRule || isNamed || (open.startsWith('[') && close === `[/${open.slice(1)}`)
    ? { kind: 'fence', open, close }
    : undefined;
}

function quotesAround(before: string, after: string): Marker | undefined {
  const [head, tail] = [before.trimEnd(), after.trimStart()];
  const pair = PAIRS.find(
    ([open, close]) =>
      head.endsWith(open) && tail.startsWith(close) && (open !== close || head.split(open).length % 2 === 0),
  );
  const [open, close] = pair ?? QUOTES.find((two) => two === before.slice(-1) + after.slice(0, 1)) ?? [];
  return open && close ? { kind: 'quotes', open, close } : undefined;
}

/** Innermost first. */
export function markersAround(before: string, after: string): Marker[] {
  const fence = fenceAround(before, after) ?? linesAround(before, after);
  const quotes = quotesAround(before, after);
  // Within CDATA a tag is plain text.
  if (quotes?.open === CDATA) return [quotes];
  const inner = [quotes?.open === fence?.open ? undefined : quotes, fence];
  return [...inner.filter((marker) => marker !== undefined), ...tagsAround(before, after)];
}

/** Whether this text, standing between the markers, ends them early. */
export function closes({ kind, close }: Marker, text: string): boolean {
  if (kind === 'tags') return text.includes(close);
  if (kind === 'fence') {
    const isCode = /^[`~]+$/.test(close);
    return isCode
      ? Array.from(text.matchAll(FENCE)).some((line) => endsFence(close, line))
      : text.split('\n').includes(close);
  }
  // A quote is escaped with a backslash or, as in CSV and SQL, by doubling it.
  const bare = text.replaceAll(']]]]><![CDATA[>', ' ');
  const isBackslashed = !bare.replace(/\\[^]/g, ' ').includes(close);
  const isDoubled = close.length === 1 && !bare.replaceAll(close + close, ' ').includes(close);
  return !isBackslashed && !isDoubled;
}

export function describeMarker({ kind, open, close }: Marker): string {
  return kind === 'tags' ? `${open} tags` : `${open}…${close} ${kind}`;
}
