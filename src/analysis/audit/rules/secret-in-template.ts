import { type Json, isObject } from '@/lib/json';
import { findShapes } from '@/lib/secret-guesses';
import { MASK } from '@/lib/secrets';
import { wholeTextOf } from '../../effect';
import { type Hit, provedBy, type Rule } from '../rule';

/** Documentation shows the shape of a key with these. */
const STAND_IN =
  /x{6}|your[_-]|example|placeholder|redacted|^(password|pass|secret)$|PRIVATE KEY-----(?![^]*[\w+/]{32})/i;
const MOST_SECRETS = 10;

function stringsIn(root: Json): string[] {
  const values = [root];
  for (const value of values)
    if (Array.isArray(value) || isObject(value))
      for (const child of Object.values(value)) values.push(child ?? null);
  return values.filter((value) => typeof value === 'string');
}

function* secretsIn(
  text: string,
  where: string,
  proof: Pick<Hit, 'entry' | 'args'>,
  seen = new Set<string>(),
): Iterable<Hit> {
  const sent = stringsIn(proof.args ?? {});
  for (const { name: kind, value: secret } of findShapes(text)) {
    // One credential may have two shapes, and one that was sent is not the template's.
    const isKnown = [...seen, ...sent].some((other) => other.includes(secret));
    if (isKnown || STAND_IN.test(secret) || seen.size === MOST_SECRETS) continue;
    seen.add(secret);
    const message = `What looks like ${kind} (${MASK}) is in ${where}. Every user of the server can read it, and so can the model.`;
    yield { message, secret, ...proof };
  }
}

export const secretInTemplate: Rule = {
  id: 'secret-in-template',
  severity: 'error',
  finds: 'A credential in a definition, a message or the instructions',
  fix: 'Revoke the credential and take it out. Keep its replacement on the server, inside the tool that needs it.',
  lesson: 'prompts-or-instructions',
  onServer: ({ server, handshake }) =>
    secretsIn(server.instructions ?? '', 'the instructions', { entry: handshake }),
  *onPrompt({ subject, listed }) {
    const seen = new Set<string>();
    yield* secretsIn(
      stringsIn(subject.prompt.definition).join('\n'),
      'the definition',
      { entry: listed },
      seen,
    );
    for (const trial of subject.trials)
      yield* secretsIn(wholeTextOf(trial), 'a message', provedBy(trial), seen);
  },
};
