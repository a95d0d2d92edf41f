// Where in a stored record a secret may be. The records that hold only secrets are left out before this.
import { redactCase } from '@/engines/cases/case-secrets';
import { forStorage, STORED_CASE } from '@/engines/cases/stored-case';
import { ANY } from '@/engines/diff/masks';
import { isImage } from '@/engines/course/files/images';
import { isObject, type Json, objectOf, parseJson, stringsOf } from '@/core/json/json';
import type { Redactor } from '@/core/secrets/outgoing';
import { maskPlaceholders } from '@/core/secrets/placeholders';
import { MASK } from '@/core/secrets/secrets';

/** Fields whose values are enums. They are never redacted, or the record would not open again. */
const LABELS = new Set(['type', 'role', 'ending', 'dialect', 'kind']);

const KINDS = new Map([
  ['draft', 'Arguments'],
  ['form-choices', 'Choices in a form'],
  ['server', 'Server'],
  ['playground', 'Playground code'],
  ['lesson-code', 'Code of an exercise'],
  ['chat-entry', 'Conversation'],
  ['chat-draft', 'Unsent message'],
  ['chat-reply', 'Unsent reply'],
  ['course', 'Course'],
  ['undo', 'Kept for Undo'],
]);

type Pass = (text: string, field?: string) => string;

function redactStrings(value: Json | undefined, pass: Pass, field?: string): Json {
  if (typeof value === 'string') return pass(value, field);
  if (Array.isArray(value)) return value.map((item) => redactStrings(item, pass));
  if (!isObject(value)) return value ?? null;
  const members = Object.entries(value).map(([key, member]) => [
    key,
    LABELS.has(key) && field !== 'arguments' ? member : redactStrings(member, pass, key),
  ]);
  return Object.fromEntries(members);
}

/** A record's name and contents, as they go into the file. */
export function redactRecord(name: string, text: string, redactor: Redactor): [string, unknown] {
  const [kind = '', id = ''] = name.split(/:(.*)/s);
  const record = parseJson(text);
  const { data } = objectOf(record);
  const subject = kind === 'draft' ? stringsOf(parseJson(id)).at(-1) : undefined;
  const where = `${KINDS.get(kind) ?? `Record ${kind}`}${subject ? ` of ${subject}` : ''}`;

  const kept = kind === 'case' ? STORED_CASE.safeParse(data).data : undefined;
  if (kept) {
    const redacted = forStorage(redactCase(kept, redactor));
    const [server = ''] = stringsOf(parseJson(id));
    const address = redactor(server, { where: `${where}, its address` });
    const isNameKept = address === server && redacted.name === kept.name;
    const ownName = isNameKept ? name : `case:${JSON.stringify([address, redacted.name])}`;
    return [ownName, { ...objectOf(record), data: { ...objectOf(data), ...redacted } }];
  }
  // A mask inside base64 would only corrupt the image.
  const pass: Pass = (part, field) =>
    kind === 'course' && isImage(field ?? '') ? part : redactor(part, { where, field });
  // The id of a record may hold the address of its server, or a resource's URI.
  const ownName = redactor(name, { where: `${where}, its address` });
  return [ownName, isObject(record) ? redactStrings(record, pass) : pass(text)];
}

/** Whether `imported` is `own` with some places masked. Importing it would put masks in the place of real work. */
export function isMaskedCopy(imported: Json | undefined, own: Json | undefined): boolean {
  if (typeof imported === 'string' && typeof own === 'string') {
    const [first = '', ...pieces] = maskPlaceholders(imported).replaceAll(ANY, MASK).split(MASK);
    const last = pieces.pop();
    if (last === undefined) return imported === own;
    let at = own.startsWith(first) ? first.length : -1;
    for (const piece of pieces) {
      const found = at < 0 ? -1 : own.indexOf(piece, at);
      at = found < 0 ? -1 : found + piece.length;
    }
    return at >= 0 && own.length - last.length >= at && own.endsWith(last);
  }
  if (!imported || !own || typeof imported !== 'object' || typeof own !== 'object') return imported === own;
  const members = new Map(Object.entries(own));
  // A case gains its `format` with its first placeholder.
  const others = Object.entries(imported).filter(([key]) => key !== 'format' || members.has(key));
  return (
    others.length === members.size && others.every(([key, member]) => isMaskedCopy(member, members.get(key)))
  );
}
