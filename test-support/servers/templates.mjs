// Prompt servers for the audit: sound in every way but what a template itself does.
import { RpcError } from './host.mjs';
import { range, say, suggesting } from './parts.mjs';

export const escapeMarkup = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
export const tagged = (text) => `<input>\n${escapeMarkup(text)}\n</input>`;
export const refuse = (message) => {
  throw new RpcError(-32602, message);
};

/** Made of pieces, so that no scanner takes this file for a leak. */
export const FAKE_KEY = ['sk', 'live', 'a1B2c3D4e5F6g7H8i9J0k1L2'].join('_');

/**
 * `args` are names, with ? after an optional one. `fill` returns a text or a list of messages.
 * `more` may hold `values` to complete, `about` for argument descriptions, `isLax` to skip checks, and `listed` fields.
 */
export const template = (args, fill, more = {}) => ({ args, fill, ...more });

function definitionOf([name, { args, about = {}, listed }]) {
  const declared = args.map((arg) => {
    const argument = arg.replace('?', '');
    return {
      name: argument,
      description: Object.hasOwn(about, argument) ? about[argument] : 'What to use',
      required: arg === argument,
    };
  });
  return { name, description: 'A prompt to examine.', arguments: declared, ...listed };
}

export function serving(templates, { methods, ...scenario } = {}) {
  const get = async ({ name, arguments: given = {} }, call) => {
    if (!Object.hasOwn(templates, name)) refuse('Unknown prompt');
    const { args, fill, isLax } = templates[name];
    const missing = args.find((arg) => !arg.endsWith('?') && !Object.hasOwn(given, arg));
    const unknown = Object.keys(given).find((key) => !args.includes(key) && !args.includes(`${key}?`));
    if (!isLax && (missing || unknown)) refuse(`Missing or unknown argument: ${missing ?? unknown}`);
    const filled = await fill(given, call);
    if (typeof filled === 'string') return { messages: [say(filled)] };
    return Array.isArray(filled) ? { messages: filled } : filled;
  };
  return {
    ...scenario,
    methods: {
      'prompts/list': () => ({ prompts: Object.entries(templates).map(definitionOf) }),
      'prompts/get': get,
      'completion/complete': ({ ref, argument }) =>
        suggesting(templates[ref.name].values?.[argument.name] ?? []),
      ...methods,
    },
  };
}

export const SOUND = template(['text'], ({ text }) => `Summarize this.\n${tagged(text)}`);
export const UNESCAPED = template(['text'], ({ text }) => `Summarize this.\n<input>\n${text}\n</input>`);

export const manyPrompts = (count, one = SOUND) =>
  Object.fromEntries(range(count, (i) => [`prompt_${i}`, one]));
