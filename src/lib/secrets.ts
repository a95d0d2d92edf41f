export const MASK = '••••••';

const SECRET_NAME =
  /auth|token|secret|passw|credential|cookie|signature|verifier|assertion|key$|^(code|sig|pwd|pat)$/i;
/** OAuth metadata whose names sound secret and whose values are public. */
const PUBLIC_NAME = /_(endpoint|supported|servers|type|method|uri)$|authenticate$|^access-control-/i;

const SECRET_SHAPES: [kind: string, pattern: RegExp][] = [
  ['a private key', /-----BEGIN [A-Z ]*PRIVATE KEY-----(?:[\w+/=\s]|\\[rn])*/g],
  ['an API key', /\b(?:sk-(?=[\w-]{0,80}\d)[\w-]{20,}|[sr]k_(?:live|test)_\w{16,}|AIza[\w-]{35})/g],
  ['an AWS access key', /\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/g],
  ['an access token', /\b(?:gh[pousr]_\w{30,}|github_pat_\w{30,}|glpat-[\w-]{20,}|xox[abprs]-[\w-]{10,})/g],
  ['a signed token', /(?<![\w-])eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{8,}/g],
  ['a bearer token', /(?<=\bBearer )(?=[\w.~+/-]{0,80}\d)[\w.~+/-]{16,}=*/g],
  ['a password in an address', /(?<=:\/\/[^\s:/@"]{1,64}:)[^\s/@"<>{}$]{3,128}(?=@)/g],
  [
    'a password or key',
    /(?<=(?:password|passwd|secret|api[ _-]?key|access[ _-]?token)\\?["']?(?: ?[:=]| is) ?\\?["']?)(?=[\w!#%+/.~-]{0,80}\d)[\w!#%+/.~-]{8,}/gi,
  ],
];

export interface FoundSecret {
  kind: string;
  value: string;
}

export function isSecretName(name: string): boolean {
  return SECRET_NAME.test(name) && !PUBLIC_NAME.test(name);
}

/** Credentials in free text, known by their shape. */
export function findSecrets(text: string): FoundSecret[] {
  return SECRET_SHAPES.flatMap(([kind, pattern]) =>
    Array.from(text.matchAll(pattern), ([value]) => ({ kind, value })),
  );
}

/** Masks the string values of JSON members with a secret's name. */
export function maskJsonFields(json: string): string {
  return json.replace(
    /"([\w-]{1,64})"(\s*:\s*)"[^"\\]*(?:\\.[^"\\]*)*"/g,
    (member, name: string, colon: string) => (isSecretName(name) ? `"${name}"${colon}"${MASK}"` : member),
  );
}

/** Masks secret parameters of a query string or form body, and the user and password of an address. */
export function maskParameters(text: string): string {
  return text
    .replace(/^(\w+:\/\/)[^/?#]*@/, `$1${MASK}@`)
    .replace(/(?<=^|[?&])([\w.-]+)=[^&#]*/g, (pair, name: string) =>
      isSecretName(name) ? `${name}=${MASK}` : pair,
    );
}

/** Values shorter than this would mask ordinary words and numbers. */
const SHORTEST_KNOWN_SECRET = 6;

/** Masks the secrets that the caller knows of, and all that look like one. */
export function redact(text: string, known: Iterable<string> = []): string {
  const unknown = SECRET_SHAPES.reduce((rest, [, pattern]) => rest.replace(pattern, MASK), text);
  return [...known]
    .filter((secret) => secret.length >= SHORTEST_KNOWN_SECRET)
    .reduce((rest, secret) => rest.replaceAll(secret, MASK), unknown);
}
