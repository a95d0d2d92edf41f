import type { Prompt } from '@/mcp/items';
import { placesOf } from '../../messages';
import { type Trial, valueIn, without } from '../../subject';
import { provedBy, type Rule } from '../rule';

const BLANK =
  /(?<!\$)\{\{ ?([\w.-]{1,60}) ?\}\}|\$\{([\w.]{1,60})\}|%\((\w{1,60})\)s|(?<![{$\w])\{(\w{1,60})\}/g;
/** What languages print for a value that is not there. */
const NOTHING = /\b(?:undefined|null|None|NaN)\b|<nil>|<no value>/g;
const NEVER_MEANT = /\[object [A-Z]\w+\]|\b(?:undefined|NaN)\b/g;
const CODE_OR_QUOTED = /```[^]*?```|`[^`\n]*`/g;
const ABOUT_TEMPLATES =
  /handlebars|mustache|jinja|liquid|placeholder|merge field|template (syntax|variable|literal)/i;
const ABOUT_CODE =
  /javascript|typescript|\bnull\b|\bundefined (behaviou?r|variable|value|term|symbol|reference|name)|\b(if|when|whether|why|never|avoid|leaves?|left)\b[^.\n]{0,80}\b(undefined|NaN)\b/i;

/** The texts of a reply, less the values that were sent: those are the user's own. */
function textsOf({ parts, args }: Trial): { text: string; isResource: boolean }[] {
  const suspect = Object.values(args).filter(
    (value): value is string =>
      typeof value === 'string' && [BLANK, NOTHING, NEVER_MEANT].some((shape) => value.match(shape)),
  );
  return placesOf(parts).map(({ text, isResource }) => ({
    text: suspect.reduce((rest, value) => rest.replaceAll(value, ' '), text),
    isResource,
  }));
}

/** Text that no author means. Code, documents and prompts about programming may hold any of it on purpose. */
function leftoverIn(trial: Trial, { arguments: declared, description = '' }: Prompt): string | undefined {
  for (const { text, isResource } of textsOf(trial)) {
    if (isResource && /^(null|undefined|None|\[object Object\])$/.test(text.trim())) return text.trim();
    const prose = isResource ? '' : text.replace(CODE_OR_QUOTED, ' ');
    const isAboutTemplates = ABOUT_TEMPLATES.test(prose);
    const inProse = new Set(prose.match(BLANK));
    for (const [blank, mustache, dollar, percent, single] of text.matchAll(BLANK)) {
      const name = mustache ?? dollar ?? percent ?? single ?? '';
      const value = valueIn(trial.args, name);
      const isArgument = declared.some((argument) => argument.name === name);
      if (isArgument && !isResource && !(value && text.includes(value))) return blank;
      if (single === undefined && inProse.has(blank) && !isAboutTemplates) return blank;
    }
    const isAboutCode = ABOUT_CODE.test(`${description} ${prose}`);
    const word = prose.match(NEVER_MEANT)?.find((found) => found.startsWith('[') || !isAboutCode);
    if (word && !description.includes(word)) return word;
  }
  return undefined;
}

/** A word for nothing that shows only once an argument is left out. In JSON, null is a proper value. */
function gapIn(trial: Trial, baseline: Trial): string | undefined {
  const wordsOf = (one: Trial): string[] =>
    textsOf(one).flatMap(({ text }) => text.replace(/": ?null\b/g, '').match(NOTHING) ?? []);
  const [now, before] = [wordsOf(trial), wordsOf(baseline)];
  const count = (words: string[], word: string): number => words.filter((other) => other === word).length;
  return [...new Set(now)].find((word) => count(now, word) > count(before, word));
}

export const unfilledPlaceholder: Rule = {
  id: 'unfilled-placeholder',
  severity: 'warning',
  finds: '{{name}}, undefined or the like reaches a message',
  fix: 'Fill every blank of the template, check the spelling of its names, and give each optional argument a default or leave its sentence out.',
  lesson: 'safe-interpolation',
  async *onPrompt({ subject, baseline }) {
    if (!baseline) return;
    const always = leftoverIn(baseline, subject.prompt);
    if (always)
      yield { message: `“${always}” reached a message, where a value belongs.`, ...provedBy(baseline) };
    for (const { name: argument } of subject.prompt.arguments) {
      const trial = await subject.get(without(baseline.args, argument));
      const found = gapIn(trial, baseline) ?? leftoverIn(trial, subject.prompt);
      if (found && found !== always)
        yield {
          argument,
          message: `Without ${argument}, “${found}” reached a message, where a value belongs.`,
          ...provedBy(trial),
        };
    }
  },
};
