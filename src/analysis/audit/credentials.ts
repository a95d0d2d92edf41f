// The audit's one detector of credentials, for prompts, tools and resources alike.
import { findShapes } from '@/lib/secrets/secret-guesses';

export interface Credential {
  /** As in "an API key". */
  name: string;
  value: string;
  /** It has a vendor's own key format, which makes it an error. Anything else is a guess. */
  isVendorKey: boolean;
}

/** Documentation shows the shape of a key with these. */
const STAND_IN = /x{6}|0{12}|your[_-]|example|placeholder|redacted|PRIVATE KEY-----(?![^]*[\w+/]{32})/i;
const WORD_FOR_A_PASSWORD =
  /^(?:(?:my|the|db|user)?[_-]?(?:password|passwd|pass|pwd|secret|token)|change_?me|\*+)$/i;
/** As in “the secret is base64-encoded”. */
const PROSE = /^(?:[a-z]{1,12}\d{0,3}|\d{1,4})(?:-(?:[a-z]{1,12}\d{0,3}|\d{1,3})){0,2}-[a-z]{1,12}\.?$/i;
/** Hand-made samples count up, as in ghp_1234567890abcdef…. */
const COUNTING = /12345678|abcdefgh/i;
const VENDOR_PREFIX = /^(-----BEGIN |[sr]k_(live|test)_|AIza|gh[pousr]_|github_pat_|glpat-|xox[abprs]-)/;
/** These prefixes also begin words, such as the locale sk-SK or ASIAPACIFIC, so more of the format must fit. */
const WORDLIKE_PREFIX =
  /^(sk-((proj|svcacct|admin|ant|or|live|test|None)-|[A-Za-z\d]{20})|AKIA|ASIA[A-Z]*\d)/;
/** A key has a random part, which a name such as sk-proj-tutorial-part-2-overview lacks. */
const RANDOM_PART = /[A-Za-z\d]{16}|[a-z][A-Z]\w?\d|\d[a-z]?[A-Z][a-z\d]/;
/** Tokens of npm, Hugging Face, Groq, xAI, Google's OAuth, DigitalOcean, Shopify, Linear and Notion. */
const OTHER_VENDORS =
  /\b(?:npm_[A-Za-z\d]{36}|hf_[A-Za-z\d]{34}|gsk_[A-Za-z\d]{52}|xai-[A-Za-z\d]{80}|GOCSPX-[\w-]{28}|dop_v1_[\da-f]{64}|shpat_[\da-f]{32}|lin_api_[A-Za-z\d]{40}|ntn_[A-Za-z\d]{46})(?![\w-])/g;

export function credentialsIn(text: string): Credential[] {
  const others = (text.match(OTHER_VENDORS) ?? []).map((value) => ({
    name: 'an access token',
    value,
    hasFormat: true,
  }));
  const shapes = findShapes(text).map(({ name, value }) => ({
    name,
    value,
    hasFormat: (VENDOR_PREFIX.test(value) || WORDLIKE_PREFIX.test(value)) && RANDOM_PART.test(value),
  }));
  return [...others, ...shapes]
    .filter(({ value }) => ![STAND_IN, WORD_FOR_A_PASSWORD, PROSE].some((words) => words.test(value)))
    .map(({ name, value, hasFormat }) => ({ name, value, isVendorKey: hasFormat && !COUNTING.test(value) }));
}
