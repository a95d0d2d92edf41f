// What is wrong with an exchange, and whether a host would reject it. Every view, command and test asks here.
import { type JsonObject, objectOf, parseJson } from '@/core/json/json';
import { textAt } from '@/core/json/json-spans';
import { parseInSteps } from '@/core/json/parse-in-steps';
import { readResult } from '@/core/mcp/primitives/content';
import type { Item, ItemKind } from '@/core/mcp/primitives/items';
import { ListReader, LISTS } from '@/core/mcp/primitives/lists';
import { holderOf, type Reply, type Successful } from '@/core/mcp/rpc/reply';
import type { ServerInfo } from '@/core/mcp/session/server-info';
import { FRAMING_PROBLEMS } from '@/core/mcp/transport/transport';
import type { Validation } from '@/core/schema/validate';
import { findVendorKeysInSteps } from '@/core/secrets/vendor-keys';
import { clip } from '@/core/util/format';
import { runInSlices, type Work } from '@/core/util/slices';

export interface Problem {
  /** `off-spec` is named by our own reader, and `rejected-reply` by the official SDK's schemas. */
  kind: 'off-spec' | 'rejected-reply' | 'output-schema' | 'stray-output' | 'session-lost' | 'vendor-key';
  /** An error fails a case or a lesson step. Info says what could not be checked. */
  severity: 'error' | 'warning' | 'info';
  message: string;
  /** The index of the message or content that it is about. */
  part?: number;
}

export interface Verdict {
  problems: Problem[];
  /** An official client that speaks the negotiated revision would give its host none of this reply. */
  isRejected: boolean;
}

/** Checks JSON text against a schema. A pattern can backtrack for minutes, so each environment has one that it can interrupt. */
export type Validate = (schema: JsonObject, json: string) => Validation | Promise<Validation>;

export interface Judged {
  /** Of the first request, where a task or a question led to more. */
  method: string;
  reply: Reply;
  /** Whether 2026-07-28 was negotiated. */
  isModern: boolean;
  /** Of the tool that was called. */
  outputSchema?: JsonObject;
  validate?: Validate;
}

export const REJECTED = 'A host built on the official SDK rejects this reply.';

const METHODS = { prompt: 'prompts/get', tool: 'tools/call', resource: 'resources/read' };
const KINDS = new Map<string, ItemKind>([
  [METHODS.prompt, 'prompt'],
  [METHODS.tool, 'tool'],
  [METHODS.resource, 'resource'],
]);

const error = (kind: Problem['kind'], message: string, part?: number): Problem => ({
  kind,
  severity: 'error',
  message,
  part,
});

export const validateHere: Validate = async (schema, json) =>
  (await import('@/core/schema/validate')).validate(schema, parseJson(json) ?? null);

/** An interim result: a question or a task that comes before the real one. */
const isInterim = ({ result, task }: Successful): boolean =>
  result.resultType === 'input_required' ||
  result.resultType === 'task' ||
  (!task && objectOf(result.task).taskId !== undefined);

function* listProblems(method: string, { result }: Successful): Work<Problem[]> {
  const spec = LISTS.find((list) => list.method === method);
  if (!spec) return [];
  const reader = new ListReader(spec);
  yield* reader.addPage(result);
  const { items, warnings } = reader.listing();
  return [
    ...warnings.map((message) => error('off-spec', message)),
    // The SDK's schemas decide whether a host rejects any of these.
    ...items.flatMap(({ id, warnings: own }) =>
      own.map((note): Problem => ({ kind: 'off-spec', severity: 'warning', message: `${id}: ${note}` })),
    ),
  ];
}

/** Our reader's messages are clearer than a schema's, so a problem that both find is reported once. */
function* namedByReader({ method, reply, isModern }: Judged): Work<Problem[]> {
  if (reply.type !== 'result') return [];
  const kind = KINDS.get(method);
  if (!kind || isInterim(reply))
    return [
      ...reply.warnings.map((message) => error('off-spec', message)),
      ...(yield* listProblems(method, reply)),
    ];
  const { parts, warnings } = readResult(kind, reply);
  const { resultType = 'complete' } = reply.result;
  // The older clients ignore the field, and so show an unfinished result as the answer.
  if (!isModern && resultType !== 'complete') warnings.push('The result has an unknown resultType.');
  return [
    ...warnings.map((message) => error('off-spec', message)),
    ...parts.flatMap((part, index) => part.warnings.map((message) => error('off-spec', message, index))),
  ];
}

async function judgeShape(judged: Judged): Promise<Verdict> {
  const { method, reply, isModern } = judged;
  // With a status of 400 or more, a client reports the status and reads no further.
  if ((reply.type !== 'result' && reply.type !== 'error') || (reply.http?.status ?? 0) >= 400)
    return { problems: [], isRejected: reply.type === 'failure' && reply.failure.code === 'not-json' };
  const { objectionsToEnvelope, objectionsToResult, rejectionOf } = await import('./strict-client');
  const message =
    reply.text === undefined ? undefined : objectOf(await runInSlices(parseInSteps(reply.text)));
  const ofEnvelope = message ? objectionsToEnvelope(message) : [];
  // The result of a task sits inside another, which has the resultType.
  const ofResult =
    reply.type === 'result' && !isInterim(reply)
      ? await runInSlices(
          objectionsToResult(
            method,
            { ...(reply.task && { resultType: 'complete' }), ...reply.result },
            isModern,
          ),
        )
      : [];

  const problems = await runInSlices(namedByReader(judged));
  const notes = reply.type === 'result' ? reply.warnings : [];
  const isNamed = ([field, index]: unknown[]): boolean =>
    /^(messages|contents?)$/.test(String(field)) && problems.some(({ part }) => part === index);
  const unnamed = [...(notes.length > 0 ? [] : ofEnvelope), ...ofResult.filter(({ path }) => !isNamed(path))];
  if (unnamed.length > 0)
    problems.push(error('rejected-reply', rejectionOf(`the reply to ${method}`, unnamed)));

  const isUnreadable = Object.values(FRAMING_PROBLEMS).some(
    (note) => note !== FRAMING_PROBLEMS.notUtf8 && notes.includes(note),
  );
  // The official clients take the id "1" for 1.
  const rpcId = reply.exchange?.rpcId;
  const isUnpaired =
    message && rpcId !== undefined && String(rpcId) !== JSON.stringify(message.id)?.replaceAll('"', '');
  return { problems, isRejected: isUnreadable || isUnpaired || ofEnvelope.length + ofResult.length > 0 };
}

async function outputProblems(judged: Judged): Promise<Problem[]> {
  const { reply, isModern, outputSchema, validate = validateHere } = judged;
  if (!outputSchema || reply.type !== 'result' || isInterim(reply)) return [];
  const { structuredContent } = reply.result;
  // Only the 1.x client checks the data of a result that reports an error.
  if (reply.result.isError && (isModern || !structuredContent)) return [];
  if (structuredContent === undefined)
    return [
      error(
        'output-schema',
        'The tool has an outputSchema, so it must return structuredContent. It returned none.',
      ),
    ];
  const json = textAt(holderOf(reply), ['result', 'structuredContent']) ?? JSON.stringify(structuredContent);
  const { problems, notChecked } = await validate(outputSchema, json);
  if (!notChecked)
    return problems.map((text) =>
      error('output-schema', `structuredContent does not match outputSchema: ${text}`),
    );
  const message = `structuredContent may or may not match outputSchema. ${notChecked}`;
  return [{ kind: 'output-schema', severity: 'info', message }];
}

/** Problems that happened around a request, apart from its reply: text printed to stdout, or a lost session. */
export function incidentsOf({ incidents = [] }: Pick<Reply, 'incidents'>): Problem[] {
  return incidents.map((incident) =>
    incident.type === 'printed'
      ? error(
          'stray-output',
          `During this request the server wrote other text to stdout, where only messages are allowed: “${clip(incident.line, 200)}”. Log to stderr.`,
        )
      : error(
          'session-lost',
          'The server had lost the session, so MCP Lab started a new one and sent the request again. The old session’s state is lost, and a host may show an error instead. Look for a restart, an expiry, or replicas that share no sessions.',
        ),
  );
}

async function leakedKeys({ text = '', exchange }: Reply): Promise<Problem[]> {
  const found = await runInSlices(findVendorKeysInSteps(text));
  const keys = found.filter(({ value }) => !exchange?.text.includes(value));
  return Array.from(new Set(keys.map(({ description }) => description)), (what) =>
    error(
      'vendor-key',
      `The reply contains text in the format of ${what}. The user and the model can read it. If it is real, revoke it.`,
    ),
  );
}

/** The SDK's schemas and the validator load on first use. */
export async function judge(judged: Judged): Promise<Verdict> {
  const [shape, ofOutput] = await Promise.all([judgeShape(judged), outputProblems(judged)]);
  const leaks = await leakedKeys(judged.reply);
  return {
    problems: [...shape.problems, ...ofOutput, ...incidentsOf(judged.reply), ...leaks],
    isRejected: shape.isRejected || ofOutput.some(isError),
  };
}

/** The verdict on a reply that a client got. Give a tool as its item, so that its output schema counts. */
export function judgeReply(
  { server, validate }: { server?: ServerInfo; validate?: Validate },
  reply: Reply,
  request: Item | string,
): Promise<Verdict> {
  const isMethod = typeof request === 'string';
  return judge({
    method: isMethod ? request : METHODS[request.kind],
    reply,
    isModern: server?.dialect === 'modern',
    outputSchema: !isMethod && request.kind === 'tool' ? request.outputSchema : undefined,
    validate,
  });
}

export const isError = ({ severity }: Problem): boolean => severity === 'error';
