// Secrets in a case: `{{secret:NAME}}` stands for that secret's current value, and for nothing else.
import { layOut, mapLeaves } from '@/core/json/json-text';
import { isGuess, type Place, type Redactor, replacementOf } from '@/core/secrets/outgoing';
import { escapePlaceholders, missingSecrets, redact } from '@/core/secrets/placeholders';
import type { KnownSecrets } from '@/core/secrets/secrets';
import { ANY } from '@/engines/diff/masks';
import {
  type Case,
  type Expectation,
  isPromptCase,
  mapExpectation,
  mapOptions,
  mapRequest,
  mapTexts,
} from './case';
import { laidOut } from './json-masks';

/** Escapes text that looks like a placeholder, in a case that has none: one of version 1 or 2, or one made from a run. */
export const escapeCase = (one: Case): Case =>
  mapOptions(mapExpectation(mapRequest(one, escapePlaceholders), escapePlaceholders), escapePlaceholders);

/** Whether a case, or a part of one, needs version 3. */
export function usesPlaceholders(part: Partial<Case> | Expectation): boolean {
  const json = JSON.stringify({ ...part, name: undefined });
  return escapePlaceholders(json) !== json;
}

/** A server's answer as a case expects it. */
export const redactAnswer = (answer: Expectation, known: KnownSecrets): Expectation =>
  mapExpectation(answer, (text) => redact(escapePlaceholders(text), known));

export const secretsNamedBy = (part: object, known?: KnownSecrets): string[] =>
  missingSecrets(JSON.stringify({ ...part, name: undefined }), known);

export const missingSecretText = (names: string[]): string =>
  `It needs the secret ${names.join(' and ')}, which this server was not given. Give it in the server’s headers, address, arguments or environment, or edit the case.`;

const mapJson = (json: string, change: (text: string, field?: string) => string): string =>
  layOut(mapLeaves(json, change));

/** In expected text, a guessed secret that the user ticked becomes a mask on each line, so that the case still passes. */
const inExpectedText = (place: Place): string =>
  isGuess(place) ? place.text.slice(place.start, place.end).replace(/[^\n]+/g, ANY) : replacementOf(place);

function redactRequest(request: Case, where: string, redactor: Redactor): Case {
  const pass = (text: string, field?: string): string =>
    redactor(text, {
      where: `${where}, ${field === undefined ? 'an argument' : `argument ${field}`}`,
      field,
    });
  if (request.ask !== undefined) {
    const ask = redactor(request.ask, { where: `${where}, its question` });
    return { ...request, ask, callsJson: mapJson(request.callsJson, pass) };
  }
  if (request.prompt !== undefined) {
    const args = Object.entries(request.arguments).map(([field, value]) => [field, pass(value, field)]);
    return { ...request, arguments: Object.fromEntries(args) };
  }
  const argumentsJson = mapJson(request.argumentsJson, pass);
  return request.tool === undefined
    ? { ...request, resource: redactor(request.resource, { where: `${where}, its URI` }), argumentsJson }
    : { ...request, argumentsJson };
}

export function redactCase(kept: Case, redactor: Redactor): Case {
  const where = `Case “${kept.name}”`;
  const request = redactRequest(kept, where, redactor);
  const noun = isPromptCase(kept) ? 'message' : 'part';
  const messages = kept.messages.map((message, at) =>
    mapTexts(message, (text) =>
      redactor(text, { where: `${where}, ${noun} ${at + 1}`, replace: inExpectedText }),
    ),
  );
  const pass = (text: string, field?: string): string =>
    redactor(text, { where: `${where}, structuredContent`, field, replace: inExpectedText });
  const structured = kept.structured && laidOut(mapJson(kept.structured, pass));
  const name = redactor(kept.name, { where: `${where}, its name` });
  const inJson = (json: string | undefined, part: string): string | undefined =>
    json && mapJson(json, (text, field) => redactor(text, { where: `${where}, its ${part}`, field }));
  const headers =
    kept.headers &&
    Object.fromEntries(
      Object.entries(kept.headers).map(([field, value]) => [
        field,
        value && redactor(value, { where: `${where}, header ${field}`, field }),
      ]),
    );
  const [matchJson, answerJson] = [inJson(kept.matchJson, 'match'), inJson(kept.answerJson, 'answer')];
  return { ...request, name, messages, structured, matchJson, answerJson, headers };
}
