// Talks to an OpenAI-compatible endpoint. Load it with import(): it brings the client library along.
import OpenAI, { APIConnectionError, APIConnectionTimeoutError, APIError } from 'openai';
import type { Stream } from 'openai/streaming';
import { clip, messageOf } from '@/core/util/format';
import { arrayOf, type Json, objectOf, parseJson, stringifyExact, stringOf } from '@/core/json/json';
import { LIMITS } from '@/core/util/limits';
import { maskKnown } from '@/core/secrets/secrets';
import { readBoundedText, TooLargeError, watchEvents } from '@/core/mcp';
import type { Explanation } from '@/core/explain/explanation';
import type { Turn } from './conversation';
import type { Endpoint } from './endpoint-address';
import {
  CALL_MISSING,
  CUT,
  EMPTY,
  errorInStream,
  type ModelFailure,
  notTheApi,
  redirected,
  TOO_LARGE,
} from './endpoint-failures';
import { failureOfFinding, refusal } from './endpoint-refusals';
import { blocked, unreachable } from './endpoint-unreachable';
import { headersFor } from './providers';
import { searchTools } from './refused-tools';
import type { RequestBody } from './request';
import { TurnReader } from './turn-reader';

const LONGEST_EVIDENCE = 1000;
const LIST_MS = 15_000;

class EndpointError extends Error {
  constructor(readonly failure: ModelFailure) {
    super(failure.cause);
  }
}

/** Drops the library's own headers, which would each have to be allowed by CORS. */
async function send(
  endpoint: Endpoint,
  url: RequestInfo | URL,
  init: RequestInit = {},
  request?: RequestBody,
): Promise<Response> {
  const response = await (endpoint.fetch ?? fetch)(url instanceof Request ? url.url : url, {
    ...init,
    headers: headersFor(endpoint, Boolean(init.body)),
    redirect: 'manual',
    credentials: 'omit',
    cache: 'no-store',
  });
  if (response.type === 'opaqueredirect' || (response.status >= 300 && response.status < 400))
    throw new EndpointError(redirected(endpoint));
  // Read here, because the library drops an error body that has no `error` member.
  if (!response.ok)
    throw new EndpointError(refusal(response, await readBoundedText(response), endpoint, request));
  return response;
}

function clientFor(
  endpoint: Endpoint,
  request?: RequestBody,
  tap = async (response: Response) => response,
): OpenAI {
  return new OpenAI({
    baseURL: endpoint.baseUrl,
    // The library insists on a key. `send` writes the header, and only when there is one.
    apiKey: 'unused',
    dangerouslyAllowBrowser: true,
    // A silent retry would be a request that the user neither saw nor chose to pay for.
    maxRetries: 0,
    logLevel: 'off',
    fetch: async (url, init) => tap(await send(endpoint, url, init, request)),
  });
}

async function causeOf(error: unknown, endpoint: Endpoint): Promise<ModelFailure> {
  const inner = error instanceof APIConnectionError ? error.cause : error;
  if (inner instanceof EndpointError) return inner.failure;
  if (inner instanceof TooLargeError) return TOO_LARGE;
  if (error instanceof APIConnectionTimeoutError)
    return {
      cause: 'The endpoint took too long to begin its answer.',
      next: 'Check its log, then try again.',
    };
  if (error instanceof APIConnectionError && endpoint.fetch) return unreachable(inner, endpoint);
  if (error instanceof APIConnectionError)
    return blocked(endpoint, typeof location === 'undefined' ? undefined : new URL(location.href));
  if (error instanceof APIError) return errorInStream(error.message);
  if (error instanceof SyntaxError) return notTheApi('An event of the stream is not JSON.', endpoint);
  return { ...CUT, evidence: messageOf(error) };
}

/** An endpoint may quote the key in its complaint. */
async function explain(error: unknown, endpoint: Endpoint): Promise<ModelFailure> {
  const { evidence, ...failure } = await causeOf(error, endpoint);
  const known = [{ name: 'MODEL_KEY', value: endpoint.key ?? '' }];
  return { ...failure, evidence: evidence && clip(maskKnown(evidence, known), LONGEST_EVIDENCE) };
}

export async function listModels(endpoint: Endpoint): Promise<{ models: string[]; failure?: Explanation }> {
  try {
    const response = await clientFor(endpoint).models.list({ timeout: LIST_MS }).asResponse();
    const text = await readBoundedText(response);
    const { data } = objectOf(parseJson(text));
    if (data === undefined) throw new EndpointError(notTheApi(text, endpoint));
    const ids = arrayOf(data).flatMap((model) => stringOf(objectOf(model).id) ?? []);
    return { models: [...new Set(ids)].sort() };
  } catch (error) {
    return { models: [], failure: await explain(error, endpoint) };
  }
}

/** Asks the endpoint which tool it refuses. Each question holds one word and some tools, and its answer is not read. */
export async function findRefusedTool(
  endpoint: Endpoint,
  request: RequestBody,
  signal: AbortSignal,
  evidence?: string,
): Promise<ModelFailure> {
  const isRefused = async (some: RequestBody['tools']): Promise<boolean> => {
    const body: RequestBody = { ...request, messages: [{ role: 'user', content: 'Hi' }], tools: some };
    try {
      const response = await clientFor(endpoint, body)
        .post('/chat/completions', { body, signal })
        .asResponse();
      await response.body?.cancel();
      return false;
    } catch (error) {
      const inner = error instanceof APIConnectionError ? error.cause : error;
      if (inner instanceof EndpointError && (inner.failure.mayBeTool || inner.failure.refusedTools))
        return true;
      throw error;
    }
  };
  return searchTools(request.tools ?? [], isRefused).then(
    (finding) => failureOfFinding(finding, evidence),
    (error: unknown) => explain(error, endpoint),
  );
}

/** Failures of a complete stream, which would otherwise look like a model that chose no tool. */
function failureAtEnd({ complaint, endsForCall, isFinished, turn }: TurnReader): ModelFailure | undefined {
  if (complaint !== undefined) return errorInStream(complaint);
  if (turn.calls.length > 0) return undefined;
  if (endsForCall) return CALL_MISSING;
  return isFinished || turn.text !== '' ? undefined : EMPTY;
}

/** Resolves with as much of the answer as came. Tool requests count only in an answer that came to its end. */
export async function streamTurn(
  endpoint: Endpoint,
  body: RequestBody,
  signal: AbortSignal,
  onProgress: (reader: TurnReader) => void,
): Promise<{ turn: Turn; failure?: ModelFailure }> {
  const reader = new TurnReader(body.model ?? '');
  let sawDone = false;
  let length = 0;
  // The library has no limit on size, and does not tell a stream that ended from one that was cut.
  const watch = async (response: Response): Promise<Response> => {
    const type = response.headers.get('content-type') ?? '';
    if (!response.body || /html|json/i.test(type))
      throw new EndpointError(
        notTheApi(`A stream was asked for, and this came: ${await readBoundedText(response)}`, endpoint),
      );
    const onEvent = (data: string): void => {
      sawDone ||= data.startsWith('[DONE]');
      length += data.length;
      if (length > LIMITS.replyBytes) throw new TooLargeError();
    };
    return new Response(watchEvents(response, onEvent));
  };

  let error: unknown = new EndpointError(CUT);
  try {
    const client = clientFor(endpoint, body, watch);
    for await (const chunk of await client.post<Stream<Json>>('/chat/completions', {
      // The library would round a long number in a tool’s schema.
      body: stringifyExact(body),
      headers: { 'Content-Type': 'application/json' },
      signal,
      stream: true,
    })) {
      reader.add(chunk);
      onProgress(reader);
    }
  } catch (thrown) {
    error = thrown;
    sawDone = false;
  }
  if (signal.aborted) return { turn: { ...reader.turn, calls: [], ending: 'stopped' } };
  if (reader.isFinished || sawDone || reader.complaint !== undefined) {
    const failure = failureAtEnd(reader);
    if (!failure) return { turn: reader.turn };
    error = new EndpointError(failure);
  }
  return { turn: { ...reader.turn, calls: [], ending: 'cut' }, failure: await explain(error, endpoint) };
}
