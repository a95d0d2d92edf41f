// Who answers a server's questions: --answer, --decline, or the user at a terminal.
import pLimit from 'p-limit';
import { ExactJson, isObject, parseJson, stringOf } from '@/core/json/json';
import { textAt } from '@/core/json/json-spans';
import { readTypedJson } from '@/core/json/typed-json';
import type { Answer, AskOrDecline } from '@/core/mcp';
import { isAtTerminal, type LineInput } from '../../line-input';
import { printNote } from './with-client';

export interface AnswerOptions {
  answer?: string;
  decline?: boolean;
  /** The shell's, which then reads the answers too. */
  input?: LineInput;
}

const ACTIONS = ['accept', 'decline', 'cancel'] as const;
const EXAMPLE = '{"action": "accept", "content": {"confirm": true}}';

/** A whole answer, as a case has it, or only the form's content. */
function readAnswer(typed: string): Answer {
  const { json, problem } = readTypedJson(typed);
  if (json === undefined) throw new Error(`--answer: ${problem}`);
  const value = parseJson(json);
  if (!isObject(value)) throw new Error(`--answer takes a JSON object, such as ${EXAMPLE}.`);
  const text = stringOf(value.text);
  if (!('action' in value)) return { action: 'accept', content: new ExactJson(json), text };
  const extra = Object.keys(value).find((key) => !/^(action|content|text)$/.test(key));
  if (extra !== undefined)
    throw new Error(
      `--answer has ${JSON.stringify(extra)} beside "action". Put the form's fields in "content", as in ${EXAMPLE}.`,
    );
  const action = ACTIONS.find((one) => one === value.action);
  if (!action || ('content' in value && !isObject(value.content)))
    throw new Error(
      `In --answer, "action" is accept, decline or cancel, and "content" is an object, as in ${EXAMPLE}.`,
    );
  const content = textAt(json, ['content']);
  return action === 'accept'
    ? { action, content: content ? new ExactJson(content) : undefined, text }
    : { action };
}

/** Throws on a bad --answer, so call it before anything is sent. Nothing when nobody is there to answer. */
export function answererFor({ answer: typed, decline, input }: AnswerOptions): AskOrDecline | undefined {
  if (typed === undefined && !decline) {
    if (!isAtTerminal()) return undefined;
    // A server may ask two things at once, and the user answers one at a time.
    const oneAtATime = pLimit(1);
    return (question, signal) =>
      oneAtATime(async () => (await import('./ask-user')).askUser(question, signal, input));
  }
  const answer: Answer = typed === undefined ? { action: 'decline' } : readAnswer(typed);
  return async (question) => {
    if (question.type === 'sampling')
      return answer.action === 'accept' && answer.text !== undefined ? answer : undefined;
    const address = question.type === 'url' ? ` (${question.url})` : '';
    printNote(`The server asked “${question.message}”${address}. Answered: ${answer.action}.`);
    if (answer.action !== 'accept') return answer;
    return {
      action: 'accept',
      content: question.type === 'form' ? (answer.content ?? new ExactJson('{}')) : undefined,
    };
  };
}
