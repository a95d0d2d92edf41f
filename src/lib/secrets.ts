export const MASK = '••••••';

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
    /(?<=(?:password|passwd|secret|api[ _-]?key|access[ _-]?token)\\?["']?(?: ?[:=]| is) ?\\?["']?)(?=[\w!#%+/.~-]{0,80}\d)[\w!#%+/.~-]{8,}(?:(?:[@$*^]|&(?![\w.-]+=))[\w!#%+/.~-]*)*/gi,
  ],
];

export interface FoundSecret {
  kind: string;
  value: string;
}

/** Credentials in free text, known by their shape. */
export function findSecrets(text: string): FoundSecret[] {
  return SECRET_SHAPES.flatMap(([kind, pattern]) =>
    Array.from(text.matchAll(pattern), ([value]) => ({ kind, value })),
  );
}

/** Values shorter than this would mask ordinary words and numbers. */
const SHORTEST_KNOWN_SECRET = 6;

export function maskKnown(text: string, known: Iterable<string>): string {
  return [...known]
    .filter((secret) => secret.length >= SHORTEST_KNOWN_SECRET)
    .reduce((rest, secret) => rest.replaceAll(secret, MASK), text);
}

/** Masks the secrets that the caller knows of, and all that look like one. */
export function redact(text: string, known: Iterable<string> = []): string {
  return maskKnown(
    SECRET_SHAPES.reduce((rest, [, pattern]) => rest.replace(pattern, MASK), text),
    known,
  );
}
