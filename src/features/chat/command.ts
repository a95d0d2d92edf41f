import type { Prompt } from '@/mcp/primitives/items';

export interface Command {
  kind: 'prompt' | 'resource';
  query: string;
  /** The message without the command. */
  rest: string;
}

/** A listed prompt with text after it, as in `/summarize the lamp flickers`. */
export function promptWithText(
  text: string,
  prompts: Prompt[],
): { prompt: Prompt; value: string } | undefined {
  const [, name, value = ''] = /^\/(\S+)\s+(.*)$/s.exec(text) ?? [];
  const prompt = prompts.find(({ id }) => id === name);
  return prompt && { prompt, value };
}

/** `/` at the start of a message picks a prompt, and `@` at the start of its last word picks a resource. */
export function commandIn(text: string): Command | undefined {
  if (/^\/\S*$/.test(text)) return { kind: 'prompt', query: text.slice(1), rest: '' };
  const found = /(?<=^|\s)@(\S*)$/.exec(text);
  return found ? { kind: 'resource', query: found[1] ?? '', rest: text.slice(0, found.index) } : undefined;
}
