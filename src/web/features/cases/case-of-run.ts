// Makes a case that repeats a run, and expects its answer.
import {
  type Case,
  type Expectation,
  expectationOf,
  isArguments,
  mapExpectation,
  mapOptions,
  mapRequest,
  type Request,
} from '@/engines/cases/case';
import { redactAnswer } from '@/engines/cases/case-secrets';
import type { Observation } from '@/engines/cases/link-values';
import { isObject, objectOf, parseExact, parseJson, stringifyExact } from '@/core/json/json';
import { textAt } from '@/core/json/json-spans';
import { layOut, membersOf, objectText } from '@/core/json/json-text';
import { escapePlaceholders, unescapeSecrets } from '@/core/secrets/placeholders';
import type { KnownSecrets } from '@/core/secrets/secrets';
import { type Exchange, holderOf, templateVariables, mayAsk } from '@/core/mcp';
import type { Run } from '@/web/stores/session/runs';
import { PRIMITIVES } from '@/web/workbench/primitives';
import type { RunActionProps } from '@/web/workbench/run-actions';

/** The request, or why it cannot be a case's. */
function requestIn({ item, argumentsJson }: Run): Request | string {
  const args = parseJson(argumentsJson);
  const again = `then press ${PRIMITIVES[item.kind].verb} again.`;
  if (item.kind === 'prompt')
    return isArguments(args)
      ? { prompt: item.id, arguments: args }
      : `The arguments of a prompt are strings. Put each value in "double quotes", ${again}`;
  if (item.kind === 'resource') {
    const variables = templateVariables(item.id);
    const used = [...membersOf(argumentsJson)].filter(([name]) => variables.includes(name));
    return { resource: item.id, argumentsJson: layOut(objectText(used)) };
  }
  return isObject(args)
    ? { tool: item.id, argumentsJson }
    : `The arguments must be a JSON object. Fix them, ${again}`;
}

const QUESTIONS = ['elicitation/create', 'sampling/createMessage'];

/** The calls that a question may belong to: those that the recording names, or else those that were open. */
function callsBehind({ id, process, causes }: Exchange, calls: Exchange[]): Exchange[] {
  if (causes) return calls.filter((call) => causes.includes(call.id));
  return calls.filter(
    (call) =>
      call.process === process &&
      call.id < id &&
      (call.reply ? id < call.reply.order : !call.failure && !call.isCancelled),
  );
}

/** The results with which the client answered questions: in the request that was sent again, or while it was open. */
function resultsGiven({ id, text }: Exchange, entries: Exchange[]): string[] {
  const calls = entries.filter(
    ({ from, method }) => from === 'client' && (mayAsk(method) || method === 'tasks/result'),
  );
  const possible = entries
    .filter(({ from, method }) => from === 'server' && QUESTIONS.includes(method))
    .map((question) => ({ question, behind: callsBehind(question, calls) }))
    .filter(({ behind }) => behind.some((call) => call.id === id));
  // If a question may belong to several calls, use no answer, and not possibly the wrong one.
  const asked = possible.some(({ behind }) => behind.length > 1)
    ? []
    : possible.map(({ question }) => question);
  return [
    ...membersOf(textAt(text, ['params', 'inputResponses'])).values(),
    ...asked.flatMap(({ reply: given }) =>
      given && isObject(parseJson(given.text)) ? (textAt(given.text, ['result']) ?? []) : [],
    ),
  ];
}

/** As a case's `answer`. Nothing for what needs no user, such as the roots. */
function answerIn(resultJson: string): string[] {
  const { action, content, role } = objectOf(parseExact(resultJson));
  if (action !== undefined) return [stringifyExact({ action, content })];
  return role === undefined ? [] : [stringifyExact({ action: 'accept', text: objectOf(content).text })];
}

function expectedOf({ run: { item, reply }, isFinding }: RunActionProps): Expectation | undefined {
  // A crash, or the answer that a finding is about, is the wrong one to expect.
  if (isFinding || reply?.type === 'failure')
    return item.kind === 'tool' ? { messages: [], anyContent: true } : { messages: [], noExpect: true };
  return reply && expectationOf(reply, item.kind);
}

/** The case under the item's name, or why the run cannot be one. `entries` is the Wire that has the run. */
export function caseOfRun(
  source: RunActionProps,
  entries: Exchange[],
  known: KnownSecrets,
): Observation | string {
  const { item, reply, rounds } = source.run;
  const expectation = expectedOf(source);
  if (!expectation)
    return `This run got neither a result nor an error code, so there is nothing to expect. Press ${PRIMITIVES[item.kind].verb} again.`;
  const request = requestIn(source.run);
  if (typeof request === 'string') return request;
  const exchanges = [...rounds, reply].flatMap(
    (one) => entries.find(({ id }) => id === one?.exchange?.id) ?? [],
  );
  const [answerJson, other] = new Set(
    exchanges.flatMap((one) => resultsGiven(one, entries)).flatMap(answerIn),
  );
  if (other !== undefined)
    return 'The server’s questions got different answers during this run, and a case gives the same answer to each.';
  // The HTTP recorder has put placeholders where the traffic had credentials.
  const isRedacted = exchanges.some(({ process, http }) => process !== undefined && http !== undefined);
  const keepSecrets = (text: string): string => (isRedacted ? unescapeSecrets(text) : text);
  const escape = (text: string): string => keepSecrets(escapePlaceholders(text));
  const made: Case = {
    name: item.name,
    ...mapRequest(request, escape),
    ...mapOptions({ answerJson }, escape),
    ...mapExpectation(redactAnswer(expectation, known), keepSecrets),
  };
  const result =
    reply?.type === 'result' ? (objectOf(parseExact(holderOf(reply))).result ?? reply.result) : undefined;
  return { made, result };
}
