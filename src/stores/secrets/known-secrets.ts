import { type Json, objectOf, parseJson } from '@/lib/json';
import { type KnownSecrets, SIGN_IN_FIELD, withoutScheme } from '@/lib/secrets/secrets';
import { WireSecrets } from '@/mcp/wire/wire-secrets';
import { launchToken } from '../servers/launch';
import { modelKeys } from '../model-settings';
import { allSecrets, type Secrets } from '../servers/servers';
import { earlierSecretsOf, useSessions } from '../session/sessions';

type Named = [value: string | undefined, name: string];

function fetchedBySignIn(value: Json | undefined): Named[] {
  return Object.entries(objectOf(value)).flatMap(([name, member]): Named[] =>
    typeof member === 'string' && SIGN_IN_FIELD.test(name) ? [[member, name]] : fetchedBySignIn(member),
  );
}

function valuesOf({ token, clientSecret, credentials = {}, ...given }: Secrets): Named[] {
  return [
    ...new WireSecrets(given).known,
    [token, 'token'],
    [clientSecret, 'client secret'],
    ...fetchedBySignIn(parseJson(JSON.stringify(credentials))),
  ];
}

const plainValuesOf = ({ headers = [], plainHeaders = [] }: Secrets): string[] =>
  headers.filter(([name]) => plainHeaders.includes(name)).map(([, value]) => withoutScheme(value));

/** Every secret that this tab knows. An open connection also knows the tokens that a refresh has replaced. */
export function knownSecrets(): KnownSecrets {
  const sessions = [...useSessions.getState().values()];
  const markedPlain = allSecrets().flatMap(plainValuesOf);
  const all: Named[] = [
    ...sessions
      .flatMap((session) => [...earlierSecretsOf(session)])
      .filter(([value]) => !markedPlain.includes(value)),
    ...sessions.flatMap(({ connection }) => [...connection.wire.secrets.known]),
    ...allSecrets().flatMap(valuesOf),
    ...modelKeys().map((key): Named => [key, 'model key']),
    [launchToken(), 'launch token'],
  ];
  return new Map(all.flatMap(([value, name]) => (value ? [[value, name]] : [])));
}
