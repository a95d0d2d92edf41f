// The wire log as it leaves the page: with no secrets.
import { endingOf } from '@/explain/exchanges';
import { shellWord } from '@/lib/format';
import { maskJsonFields, maskParameters } from '@/lib/secret-names';
import { MASK, redact } from '@/lib/secrets';
import type { Header } from '@/mcp/protocol';
import type { HttpRecord, Exchange } from '@/mcp/wire/exchange';
import type { WireLog } from '@/mcp/wire/wire-log';

function scrub(text: string, wire: WireLog): string {
  return redact(maskParameters(maskJsonFields(text)), wire.secrets);
}

/** A shell word in which each masked secret has become a variable, named after the field before it. */
function withPlaceholders(text: string): string {
  const parts = text.split(MASK);
  const variableAfter = (part: string): string => {
    const field =
      /([\w-]+)[\\"]*[:=][\\" ]*$/.exec(part.slice(-100))?.[1] ??
      (part.endsWith('Bearer ') ? 'token' : 'secret');
    return `"$${field.toUpperCase().replaceAll('-', '_').replace(/^\d/, '_$&')}"`;
  };
  return parts
    .map((part, index) => (part && shellWord(part)) + (index < parts.length - 1 ? variableAfter(part) : ''))
    .join('');
}

/** JSON may hold these raw, and a terminal would act on them. Escaped, they mean the same. */
function escapeControls(json: string): string {
  return json.replace(
    /[\u007f-\u009f]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

export function curlCommand(entry: Exchange, http: HttpRecord, wire: WireLog): string {
  const body = entry.from === 'client' ? entry.text : entry.reply?.text;
  return [
    `curl --silent --show-error --no-buffer --location --globoff --request ${shellWord(http.method)} ${withPlaceholders(http.url)}`,
    ...http.requestHeaders.map(([name, value]) => `--header ${withPlaceholders(`${name}: ${value}`)}`),
    ...(body ? [`--data-raw ${withPlaceholders(escapeControls(scrub(body, wire)))}`] : []),
  ].join(' \\\n  ');
}

export function exportWire(wire: WireLog): string {
  const hideSession = (headers: Header[] = []): Header[] =>
    headers.map(([name, value]) => [name, name === 'mcp-session-id' ? MASK : scrub(value, wire)]);
  const entries = wire.entries().map(({ at, text, target, reply, http, failure, ...rest }, index) => ({
    ...rest,
    id: wire.dropped + index + 1,
    ending: endingOf({ failure, isCancelled: rest.isCancelled }),
    at: new Date(at).toISOString(),
    target: target && scrub(target, wire),
    text: scrub(text, wire),
    reply: reply && { ms: reply.ms, errorCode: reply.errorCode, text: scrub(reply.text, wire) },
    http: http && {
      ...http,
      url: scrub(http.url, wire),
      requestHeaders: hideSession(http.requestHeaders),
      responseHeaders: hideSession(http.responseHeaders),
    },
  }));
  return JSON.stringify({ format: 'mcp-lab-wire', version: 1, dropped: wire.dropped, entries }, null, 2);
}
