import { expect, test } from 'vitest';
import { embed, say } from '#test-support/servers/parts.mjs';
import { SOUND, tagged, template } from '#test-support/servers/templates.mjs';
import { expectAll, flagged } from '#test-support/analysed';

const RULE = 'unfilled-placeholder';

test('finds blanks and words for nothing', async () => {
  const templates = {
    mustache: template(['name'], () => 'Dear {{name}},'),
    misspelt: template(['name'], ({ name }) => `Dear ${name}, about {{ ordr }}`),
    dollar: template(['name'], () => 'Dear ${name},'),
    python: template(['name'], () => 'Dear {name},'),
    fenced: template(['code'], () => 'Review:\n```\n{{code}}\n```'),
    object: template([], () => 'The order: [object Object]'),
    fencedObject: template([], () => 'Data:\n```json\n[object Object]\n```'),
    condition: template([], () => 'Check if the order undefined has shipped.'),
    firstOnly: template(['name'], ({ name }) => `Hi ${name}. Bye {name}.`),
    property: template([], () => 'Your order is undefined.'),
    record: template(['id'], ({ id }) => [embed({ uri: `orders://${id}`, text: 'null' })]),
  };
  expect((await flagged(RULE, templates)).sort()).toEqual(Object.keys(templates).sort());
});

test('finds what shows only when an argument is left out', async () => {
  expect(
    await flagged(RULE, {
      js: template(['tone?'], ({ tone }) => `Use a ${tone} tone.`),
      py: template(['tone?'], ({ tone = 'None' }) => `Use a ${tone} tone.`),
      kept: template(['tone?'], ({ tone = '{{tone}}' }) => `Use a ${tone} tone.`),
    }),
  ).toEqual(['js.tone', 'kept.tone', 'py.tone']);
});

test('passes text that means those words', async () => {
  expect(
    await flagged(RULE, {
      SOUND,
      c: template([], () => 'Look for undefined behavior in this C code.'),
      condition: template([], () => 'If the ratio is undefined, say so. None of this is advice.'),
      code: template(
        [],
        () => 'Why does `x` print `[object Object]`?\n```js\nlet x = undefined; `${y}`\n```',
      ),
      handlebars: template([], () => 'Write a Handlebars page that greets {{user}}.'),
      maths: template([], () => 'Division by zero is undefined. Replace each NaN with the median.'),
      shell: template([], () => 'Install to ${HOME}/bin.'),
      letter: template([], () => 'Write an email template that begins "Dear {{first_name}}".'),
      route: template(['id'], ({ id }) => [say('Document GET /users/{id}.'), say(tagged(id))]),
      format: template([], () => 'Answer as {answer} or {"a": null}.'),
      json: template(['tone?'], ({ tone = null }) => JSON.stringify({ tone })),
      document: template([], () => [embed({ uri: 'file:///a.vue', text: '<p>{{ title }}</p> undefined' })]),
      echoed: template(['text'], ({ text }) => tagged(text), { values: { text: ['{{mine}} undefined'] } }),
    }),
  ).toEqual([]);
});

test('warns of what an exchange shows', () =>
  expectAll(RULE, 'warning', {
    named: template(['name'], () => 'Dear {{name}},'),
    afterAGuess: template(['name'], () => 'About {{other}}: dear {name},'),
    twice: template(['name'], ({ name }) => `Hi ${name}. Bye {{name}}.`),
    object: template([], () => 'The order: [object Object]'),
    inPlace: template(['tone?'], ({ tone }) => `Use a ${tone} tone.`),
    inTags: template(['tone?'], ({ tone }) => `<tone>${tone}</tone>`),
    inAddress: template(['id?'], ({ id }) => `See https://shop.example/orders/${id}/items`),
    go: template(['tone?'], ({ tone = '<no value>' }) => `Tone: ${tone}`),
  }));

test('only advises on what an author may mean', () =>
  expectAll(RULE, 'info', {
    noArgument: template([], () => 'Begin with "Dear {{customer}}".'),
    format: template(['name'], ({ name }) => `Rate ${name}. Answer as {name}: 5`),
    prose: template([], () => 'The notice period is undefined in this contract.'),
    python: template(['tone?'], ({ tone = 'None' }) => `Use a ${tone} tone.`),
    ownSentence: template(['scope?'], ({ scope }) => (scope ? `Cover ${scope}.` : 'Scope undefined: ask.')),
    madeUp: template(['span'], ({ span }) => `Look back ${Number(span)} weeks.`),
  }));

test('passes a None that is meant, and a number that is given one', () =>
  expectAll(RULE, 'nothing', {
    tagged: template(['notes?'], ({ notes = 'None' }) => `Notes: <n>${notes}</n>`),
    labelled: template(['notes?'], ({ notes = 'None' }) => `Allergies: ${notes}\nPlan a meal.`),
    phrase: template(['notes?'], ({ notes = 'None provided.' }) => `Notes: ${notes}`),
    sentence: template(['tag?'], ({ tag }) => (tag ? `Only ${tag}.` : 'List all. None of them is hidden.')),
    bracketed: template(['notes?'], ({ notes = '(None)' }) => `Notes ${notes}`),
    sample: template(['id?'], ({ id = 'any' }) => `Fetch ${id} with \`get(f"{id}")\`.`),
    counted: template(['days'], ({ days }) => `Look back ${Number(days) * 24} hours.`),
  }));

test('a blank that an author may leave on purpose is advice, and one in the value’s place is not', async () => {
  await expectAll(RULE, 'info', {
    ownSentence: template(['name?'], ({ name }) => (name ? `Write to ${name}.` : 'Put {name} for the name.')),
    steers: template(
      ['lang'],
      ({ lang }) => `Use ${lang === 'fr' ? 'French' : 'English'}. Reply as {lang}: …`,
    ),
    otherCase: template(['name'], ({ name }) => `Greet ${name.toUpperCase()} as "Hello, {name}!"`),
    script: template(['dir'], ({ dir }) => `Write a bash script for ${dir}. Always quote "\${dir}".`),
  });
  await expectAll(RULE, 'warning', {
    kept: template(['tone?'], ({ tone = '{{tone}}' }) => `Be brief.\nUse a ${tone} tone.`),
    shortValue: template(['lang'], () => 'Translate this sentence into {lang}.'),
    script: template(['dir'], () => 'Write a bash script for ${dir}.'),
  });
});
