import type { Rule } from '../rule';

export const missingDescription: Rule = {
  id: 'missing-description',
  severity: 'info',
  finds: 'A prompt or an argument does not say what it is for',
  fix: 'Add a sentence that says what the prompt is for, and for each argument what to type.',
  lesson: 'what-a-prompt-is',
  *onPrompt({ subject: { prompt }, listed: entry }) {
    if (!prompt.description?.trim())
      yield {
        message: 'The prompt has no description, so a user picks it from a menu by its name alone.',
        entry,
      };
    for (const { name: argument, description } of prompt.arguments)
      if (!description?.trim())
        yield {
          argument,
          message: `The argument ${argument} has no description, so a user has to guess what to type.`,
          entry,
        };
  },
};
