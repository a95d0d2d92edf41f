import type { Prompt } from '@/mcp/primitives/items';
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
  /handlebars|mustache|jinja|liquid|placeholder|merge field|template (syntax|variable|literal)|(write|draft|create) an? (\w+ )?template/i;
const ABOUT_CODE = /javascript|typescript|\bnull\b/i;
/** Sentences that speak of such a word, and do not put it in the place of a value. */
const MEANT =
  /\bundefined (behaviou?r|variable|value|term|symbol|reference|name)|\b(each|every|any|all|no) NaN|\bNaN (value|row|entr)|\b(if|when|whether|why|zero)\b[^.\n]{0,80}\b(is|are|be|returns?|gives?) (undefined|NaN)\b|\b(never|avoid|leaves?|left)\b[^.\n]{0,80}\b(undefined|NaN)\b/gi;
const FENCED_NOTHING = /^```\w*\n(undefined|\[object Object\])\n```$/m;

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
    const fenced = FENCED_NOTHING.exec(text)?.[1];
    if (fenced && !description.includes(fenced)) return fenced;
    const prose = isResource ? '' : text.replace(CODE_OR_QUOTED, ' ');
    const isAboutTemplates = ABOUT_TEMPLATES.test(prose);
    const inProse = new Set(prose.match(BLANK));
    for (const { index, 0: blank, 1: mustache, 2: dollar, 3: percent, 4: single } of text.matchAll(BLANK)) {
      const name = mustache ?? dollar ?? percent ?? single ?? '';
      const value = valueIn(trial.args, name);
      const isArgument = declared.some((argument) => argument.name === name);
      const isRoute = single !== undefined && text[index - 1] === '/';
      const isSuspect = inProse.has(blank) && !isAboutTemplates;
      if (isArgument && !isResource && !isRoute && (isSuspect || !(value && text.includes(value))))
        return blank;
      const isShellVariable = /^[A-Z_]+$/.test(dollar ?? '');
      if (single === undefined && isSuspect && !isShellVariable) return blank;
    }
    const isAboutCode = ABOUT_CODE.test(`${description} ${prose}`);
    const word = prose
      .replace(MEANT, ' ')
      .match(NEVER_MEANT)
      ?.find((found) => found.startsWith('[') || !isAboutCode);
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
