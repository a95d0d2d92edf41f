// Failures of a model's endpoint, in words.
import { formatBytes } from '@/core/util/format';
import { LIMITS } from '@/core/util/limits';
import type { Explanation } from '@/core/explain/explanation';
import type { Endpoint } from './endpoint-address';

export interface ModelFailure extends Explanation {
  /** Replaces `next` in Chat, whose controls it can name. */
  nextInChat?: string;
  /** The tools that were refused, by the names that the model knows. */
  refusedTools?: string[];
  /** The request had tools, and one of them may be why it was refused. */
  mayBeTool?: boolean;
  isTooLong?: boolean;
  /** HTTP 429 or 503: the same request may work later. */
  isBusy?: boolean;
  retryAfterMs?: number;
  /** The endpoint works, but could not read the tool call that the model wrote. */
  isBrokenCall?: boolean;
}

/** The cause may lie in the server's tools or results, which the request holds. */
export const mayBeServer = ({ refusedTools, mayBeTool, isTooLong }: ModelFailure): boolean =>
  Boolean(refusedTools || mayBeTool || isTooLong);

/** The next step for each problem. Its wording depends on where the settings are changed. */
type Advice = Record<'baseUrl' | 'finalUrl' | 'newKey' | 'key' | 'model' | 'all', string>;

const IN_DIALOG: Advice = {
  baseUrl: 'Check the base URL in the model settings. It usually ends in /v1.',
  finalUrl: 'Enter the final address in the model settings.',
  newKey: 'Enter a valid key in the model settings.',
  key: 'Enter one in the model settings.',
  model: 'Press “List models” in the model settings, and pick one.',
  all: 'Check the base URL, the key and the model in the model settings.',
};
const onCommandLine = (then: string): Advice => ({
  baseUrl: `Check the address after --model, which usually ends in /v1${then}.`,
  finalUrl: `Give the final address to --model${then}.`,
  newKey: `Put a valid key in MCP_LAB_MODEL_KEY${then}.`,
  key: `Put one in MCP_LAB_MODEL_KEY${then}.`,
  model: `Check the name after --model-name${then}.`,
  all: `Check --model, --model-name and MCP_LAB_MODEL_KEY${then}.`,
});
const TELL_TEACHER = 'Tell your teacher, who set the model up.';
const ADVICE = {
  dialog: IN_DIALOG,
  terminal: onCommandLine(''),
  launch: onCommandLine(', and start mcp-lab again'),
  class: {
    baseUrl: TELL_TEACHER,
    finalUrl: TELL_TEACHER,
    newKey: TELL_TEACHER,
    key: TELL_TEACHER,
    model: TELL_TEACHER,
    all: TELL_TEACHER,
  },
};
export const adviceFor = ({ setIn = 'dialog' }: Endpoint): Advice => ADVICE[setIn];

/** As Gemini, Ollama, llama.cpp and Groq say it. */
export const BROKEN_CALL =
  /malformed_function_call|error parsing tool call|failed to parse tool call|tool_use_failed/i;

export const CUT: Explanation = {
  cause: 'The stream ended before the model had finished.',
  next: 'Check that the endpoint is still running, then try again.',
};
export const EMPTY: Explanation = {
  cause: 'The stream ended with no reply in it.',
  next: 'Check the endpoint’s log, then try again.',
};
export const CALL_MISSING: Explanation = {
  cause: 'The endpoint said that the model requests a tool, but sent no call.',
  next: 'It may have failed to read the model’s call. Check its log, then try again.',
};
export const TOO_LARGE: Explanation = {
  cause: `The model’s answer exceeded ${formatBytes(LIMITS.replyBytes)}, which is the limit for one reply.`,
  next: 'The model may be repeating itself. Try again, or use another.',
};

export const redirected = (endpoint: Endpoint): Explanation => ({
  cause: 'The endpoint redirects to another address.',
  next: `The key and the conversation go only to the base URL that you entered. ${adviceFor(endpoint).finalUrl}`,
});

export function notTheApi(evidence: string, endpoint: Endpoint): Explanation {
  return {
    cause: 'The answer is not that of an OpenAI-compatible API.',
    evidence,
    next: adviceFor(endpoint).baseUrl,
  };
}

export const brokenCall = (evidence: string): ModelFailure => ({
  cause: 'The model wrote a tool call that the endpoint could not read.',
  evidence,
  next: 'Try again, or use a model that is trained for tools.',
  isBrokenCall: true,
});

export function errorInStream(evidence: string): ModelFailure {
  if (BROKEN_CALL.test(evidence)) return brokenCall(evidence);
  return {
    cause: 'The endpoint reported an error in the middle of its answer.',
    evidence,
    next: 'Try again. If it comes back, the endpoint’s own log may say more.',
  };
}
