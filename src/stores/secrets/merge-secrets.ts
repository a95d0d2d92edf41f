import type { Header } from '@/mcp/protocol';
import type { Secrets } from '../servers/servers';

const hasValue = ([, value]: Header): boolean => !/^(bearer|basic|token)?$/i.test(value.trim());
const isNamed =
  (wanted: string) =>
  ([name]: Header): boolean =>
    name.toLowerCase() === wanted.toLowerCase();

/** A stored token would be sent in the place of this header. */
export const replacesToken = ({ token }: Secrets, imported: Header[]): boolean =>
  token !== undefined && imported.filter(hasValue).some(isNamed('Authorization'));

/** What an import gives wins. What it leaves out, or leaves empty, stays as it was. */
export function mergeSecrets(stored: Secrets, imported: Header[]): Secrets {
  const kept = (stored.headers ?? []).filter(([name]) => !imported.filter(hasValue).some(isNamed(name)));
  const added = imported.filter(([name]) => !kept.some(isNamed(name)));
  return { headers: [...kept, ...added], token: replacesToken(stored, imported) ? undefined : stored.token };
}
