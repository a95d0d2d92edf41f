import type { RemoteServer } from '@/config/read-server';
import type { Filing } from '../secrets/masked-inputs';
import { mergeSecrets } from '../secrets/merge-secrets';
import { holdAddress, parametersHeldBack } from './server-address';
import { secretsOf, updateSecrets, updateServer } from './servers';

export type FiledServer = RemoteServer & Filing;

/** What the configuration leaves out stays as it is. */
export function saveImported({ name, key, url, headers, inputs, silenceMs, clientId }: FiledServer): void {
  const stored = secretsOf(key);
  const kept = (stored.inputs ?? []).filter(([old]) => !inputs.some(([given]) => given === old));
  updateServer(key, { name, ...(silenceMs && { silenceMs }), ...(clientId && { clientId }) });
  updateSecrets(key, { ...mergeSecrets(stored, headers), inputs: [...kept, ...inputs] });
  holdAddress(url, key);
  updateServer(key, { heldBack: parametersHeldBack(key) });
}
