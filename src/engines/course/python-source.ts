// Finds imports and calls in Python source, and edits it, without ever looking inside a string or a comment.

const STRING_OR_COMMENT =
  /#.*|("""|''')(?:\\[^]|[^\\])*?(?:\1|\\?$(?![^]))|(["'])(?:\\[^]|[^\\\n])*?(?:\2|$)/gm;
const FROM_IMPORT = /(?<=^[ \t]*)from[ \t]+([\w.]+)[ \t]+import[ \t]*(\([^()]*\)|(?:\\\r?\n|[^\n;])*)/dgm;

/** The end of the f-string whose quote is at `start`. Since Python 3.12 its fields may hold the same quote. */
function endOfFString(code: string, start: number, quote: string): number {
  let depth = 0;
  for (let at = start + quote.length; at < code.length; at++) {
    const char = code[at];
    if (depth === 0 && code.startsWith(quote, at)) return at + quote.length;
    if (depth === 0 && char === '\n' && quote.length === 1) return at;
    if (char === '\\' && code[at + 1] !== '{') at++;
    else if (depth === 0 && code.startsWith('{{', at)) at++;
    else if (char === '{') depth++;
    else if (char === '}' && depth > 0) depth--;
  }
  return code.length;
}

/** The code with each comment as spaces and each string as quotes. Offsets stay the same. */
export function maskOf(code: string): string {
  const pattern = new RegExp(STRING_OR_COMMENT);
  let mask = '';
  for (let found = pattern.exec(code); found; found = pattern.exec(code)) {
    const { index } = found;
    const quote = found[1] ?? found[2];
    if (quote && /(?<!\w)(r?[ft]|[ft]r)$/i.test(code.slice(Math.max(0, index - 3), index)))
      pattern.lastIndex = endOfFString(code, index, quote);
    mask += code.slice(mask.length, index) + (quote ? '"' : ' ').repeat(pattern.lastIndex - index);
  }
  return mask + code.slice(mask.length);
}

interface Span {
  start: number;
  end: number;
}

export interface Edit extends Span {
  text: string;
}

/** An edit that overlaps an earlier one is left out. */
export function applyEdits(code: string, edits: Edit[]): string {
  let [edited, at] = ['', 0];
  for (const { start, end, text } of edits.toSorted((a, b) => a.start - b.start)) {
    if (start < at) continue;
    edited += code.slice(at, start) + text;
    at = end;
  }
  return edited + code.slice(at);
}

/** `pattern` is global. */
export const replacements = (mask: string, pattern: RegExp, to: (found: string) => string): Edit[] =>
  Array.from(mask.matchAll(pattern), ({ 0: found, index }) => ({
    start: index,
    end: index + found.length,
    text: to(found),
  }));

/** A `from … import …`. Its span is that of the module's name. */
export interface Import extends Span {
  module: string;
  names: string[];
}

export const importsIn = (mask: string): Import[] =>
  Array.from(mask.matchAll(FROM_IMPORT), ({ 1: module = '', 2: list = '', indices }) => {
    const [start = 0, end = 0] = indices?.[1] ?? [];
    return { module, start, end, names: list.split(',').flatMap((one) => /\w+|\*/.exec(one)?.[0] ?? []) };
  });

export interface Argument extends Span {
  keyword?: string;
  /** Where its value starts. */
  valueStart: number;
  /** Where the comma after it is. */
  comma?: number;
}

/** From the start of its name to after its closing bracket. */
export interface Call extends Span {
  open: number;
  args: Argument[];
}

function argumentAt(mask: string, from: number, to: number): Argument[] {
  const text = mask.slice(from, to);
  if (text.trim() === '') return [];
  const start = to - text.trimStart().length;
  const [prefix = '', keyword] = /^(\w+)\s*=(?!=)\s*/.exec(text.trimStart()) ?? [];
  const comma = mask[to] === ',' ? to : undefined;
  return [{ start, end: from + text.trimEnd().length, keyword, valueStart: start + prefix.length, comma }];
}

/** `opening` is global, and ends with the opening bracket. The search ends at a call that is never closed. */
export function callsIn(mask: string, opening: RegExp): Call[] {
  const calls: Call[] = [];
  for (const { 0: found, index: start } of mask.matchAll(opening)) {
    const open = start + found.length - 1;
    const args: Argument[] = [];
    let [depth, from, at] = [1, open + 1, open + 1];
    for (; depth > 0 && at < mask.length; at++) {
      const char = mask.charAt(at);
      if ('([{'.includes(char)) depth++;
      if (')]}'.includes(char)) depth--;
      if (depth === 0 || (depth === 1 && char === ',')) {
        args.push(...argumentAt(mask, from, at));
        from = at + 1;
      }
    }
    if (depth > 0) break;
    calls.push({ start, open, end: at, args });
  }
  return calls;
}
