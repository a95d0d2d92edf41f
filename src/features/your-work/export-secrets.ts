// What a workspace export masks. The records that hold only secrets are left out before this.
import { withoutSecrets } from '@/analysis/cases/case';
import { STORED_CASE } from '@/analysis/cases/stored-case';
import { arrayOf, escapeJson, type Json, objectOf, parseJson, stringOf, stringsOf } from '@/lib/json';
import {
  isSecretHeader,
  isSecretName,
  isSecretParameter,
  maskJsonFields,
  withoutScheme,
} from '@/lib/secret-names';
import { findSecrets, maskKnown, redact } from '@/lib/secrets';
import { webUrl } from '@/mcp/address';

/** Settings such as a version header or a scope are kept beside the credentials, and must not be masked. */
export function credentialsIn(value: Json | undefined, name: string): string[] {
  if (typeof value === 'string') {
    if (name !== 'url') return isSecretName(name) ? [withoutScheme(value)] : [];
    return [...(webUrl(value)?.searchParams ?? [])].flatMap(([key, given]) =>
      isSecretParameter(key) ? [given] : [],
    );
  }
  if (!Array.isArray(value))
    return Object.entries(objectOf(value)).flatMap(([key, member]) => credentialsIn(member, key));
  return value.flatMap((item) => {
    if (name !== 'headers' || !Array.isArray(item)) return credentialsIn(item, name);
    const [header = '', given = ''] = stringsOf(item);
    return isSecretHeader(header, given) ? [withoutScheme(given)] : [];
  });
}

/** Our own words, without which a record would not open again. */
const LABELS = new Set(['type', 'role']);

/** As JSON text, with the secrets masked in its strings. */
export function writeMasked(value: unknown, secrets: string[], indent?: number): string {
  return JSON.stringify(
    value,
    (key, member: unknown) =>
      typeof member === 'string' && !LABELS.has(key) ? maskKnown(member, secrets) : member,
    indent,
  );
}

/** The arguments of a prompt or of tool calls, whose credentials the messages may repeat. */
function maskedChatEntry(data: Json | undefined): Json | undefined {
  const entry = objectOf(objectOf(data).entry);
  const secrets = [entry, ...arrayOf(entry.calls)].flatMap((sent) => {
    const json = stringOf(objectOf(sent).arguments) ?? '';
    return [...credentialsIn(parseJson(json), ''), ...findSecrets(json).map(({ value }) => value)];
  });
  // A value with a quote or a backslash is spelt differently inside the arguments' JSON.
  const escaped = secrets.map(escapeJson);
  return secrets.length > 0 ? parseJson(writeMasked(data, [...escaped, ...secrets])) : data;
}

/** Arguments are where a key gets pasted. Code and lessons are left alone, since they may show a made-up one. */
export function withMaskedArguments(kind: string, data: Json | undefined, known: string[]): unknown {
  if (kind === 'draft' && typeof data === 'string') return redact(maskJsonFields(data));
  if (kind === 'chat-entry') return maskedChatEntry(data);
  const kept = kind === 'case' ? STORED_CASE.safeParse(data).data : undefined;
  return kept ? { ...objectOf(data), ...withoutSecrets(kept, known) } : data;
}
