import { isObject, parseJson } from '@/lib/json';
import { childSpans, rootSpan } from '@/lib/json-spans';
import { maskJsonFields } from '@/lib/secret-names';
import { redact } from '@/lib/secrets';

/** Arguments fit for a link. One that holds a credential is left out whole: masked, it would be sent as a wrong value. */
export function withoutCredentials(text: string, known: Set<string>): { json: string; leftOut: string[] } {
  const scrub = (part: string): string => redact(maskJsonFields(part), known);
  if (!isObject(parseJson(text))) return { json: scrub(text), leftOut: [] };
  const kept: string[] = [];
  const leftOut: string[] = [];
  for (const { key, start, end } of childSpans(text, rootSpan(text))) {
    const member = `${JSON.stringify(key)}:${text.slice(start, end)}`;
    if (scrub(member) === member) kept.push(member);
    else leftOut.push(String(key));
  }
  return { json: `{${kept.join(',')}}`, leftOut };
}
