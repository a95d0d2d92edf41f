import type { WireLog } from '@/mcp/wire/wire-log';
import { knownSecrets } from '@/stores/known-secrets';
import { letOutFile } from '../outgoing/let-out';
import { exportWire } from './wire-export';

export function saveWire(wire: WireLog): void {
  void letOutFile('mcp-lab-wire.json', exportWire(wire, knownSecrets()), { subject: 'the log' });
}
