import { expect, test } from 'vitest';
import {
  escapeMarkup,
  refuse,
  SOUND,
  tagged,
  template,
  UNESCAPED,
} from '../../../../e2e/servers/templates.mjs';
import { flagged } from '../../../../e2e/support/analysed';

const RULE = 'marker-breakout';

const around = (fill) => template(['text'], ({ text }) => fill(text));
const FENCE = '```';

test('finds each kind of marker that a value can close, and escaping that goes half way', async () => {
  const templates = {
    tags: UNESCAPED,
    attributes: around((text) => `<doc id="1">Note: ${text}</doc>`),
    attribute: around((text) => `<doc title="${escapeMarkup(text)}">Hello</doc>`),
    fence: around((text) => `Review:\n${FENCE}js\n${text}\n${FENCE}`),
    tildes: around((text) => `~~~\n// file\n${text}\n~~~\nReview it.`),
    quotes: around((text) => `Translate "${text}" to French.`),
    triple: around((text) => `Text: """\n${text}\n"""`),
    lines: around((text) => `--- BEGIN MAIL ---\n${text}\n--- END MAIL ---`),
    brackets: around((text) => `[INPUT]\n${text}\n[/INPUT]`),
    angles: around((text) => `Text: <<<${text}>>>`),
    backslash: around((text) => `Say "${text.replaceAll('"', '\\"')}"`),
    address: around((text) => (text.startsWith('https://') ? `Fetch "${text}"` : refuse('Not a URL'))),
    firstOnly: around((text) => `<a>${text.replace('<', '&lt;')}</a>`),
    stripped: around((text) => `<a>${text.replaceAll('</a>', '')}</a>`),
    secondPlace: around((text) => `${tagged(text)}\n<again>${text}</again>`),
    outer: around((text) => `<data>${JSON.stringify({ text })}</data>`),
  };
  expect(await flagged(RULE, templates)).toEqual(Object.keys(templates).map((name) => `${name}.text`));
});

test('passes every sound way to keep a value inside, and text that only looks like markers', async () => {
  const longFence = (text) =>
    '`'.repeat(Math.max(2, ...(text.match(/`+/g) ?? []).map((run) => run.length)) + 1);
  expect(
    await flagged(RULE, {
      SOUND,
      json: around((text) => `Translate ${JSON.stringify(text)}.`),
      doubled: around((text) => `name,"${text.replaceAll('"', '""')}"`),
      longFence: around((text) => `${longFence(text)}\n${text}\n${longFence(text)}`),
      indented: around((text) => `${FENCE}\n${text.replace(/^/gm, '    ')}\n${FENCE}`),
      nonce: template(
        ['text'],
        ({ text }, { state }) => `<d${state.received.length}>${text}</d${state.received.length}>`,
      ),
      nonceInCloser: template(
        ['text'],
        ({ text }, { state: { received } }) =>
          `<d id="${received.length}">${text}</d id="${received.length}">`,
      ),
      address: around((text) => (text.startsWith('https://') ? tagged(text) : refuse('Not a URL'))),
      cdata: around((text) => `<a><![CDATA[${text.replaceAll(']]>', ']]]]><![CDATA[>')}]]></a>`),
      refused: around((text) => (text.includes('<') ? refuse('No markup') : `<a>${text}</a>`)),
      between: around((text) => `<a>one</a> ${text} <a>two</a>`),
      mentioned: around((text) => `Use <answer> tags. Question: ${text}. Like so: <answer>4</answer>`),
      betweenFences: around((text) => `${FENCE}\none\n${FENCE}\n${text}\n${FENCE}\ntwo\n${FENCE}`),
      apostrophes: around((text) => `It's about ${text}, isn't it?`),
    }),
  ).toEqual([]);
});
