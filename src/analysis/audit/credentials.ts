// The audit's one detector of credentials, for prompts, tools and resources alike.
import { findShapes } from '@/lib/secret-guesses';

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
const VENDOR_PREFIX =
  /^(-----BEGIN |sk-|[sr]k_(live|test)_|AIza|AKIA|ASIA|gh[pousr]_|github_pat_|glpat-|xox[abprs]-)/;
/** A key has a random part, which a name such as sk-learn-tutorial-part-2-overview lacks. */
const RANDOM_PART = /[A-Za-z\d]{16}|[a-z][A-Z]\w?\d|\d[a-z]?[A-Z][a-z\d]/;

export function credentialsIn(text: string): Credential[] {
  return findShapes(text)
    .filter(({ value }) => ![STAND_IN, WORD_FOR_A_PASSWORD, PROSE].some((words) => words.test(value)))
    .map(({ name, value }) => ({
      name,
      value,
      isVendorKey: VENDOR_PREFIX.test(value) && RANDOM_PART.test(value),
    }));
}
