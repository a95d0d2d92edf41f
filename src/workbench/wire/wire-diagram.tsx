import { type ReactNode, useMemo } from 'react';
import { stepsOf } from '@/mcp/sequence';
import type { WireEntry } from '@/mcp/wire-log';
import { SequenceDiagram } from '@/ui/sequence-diagram';

export default function WireDiagram({ entries }: { entries: WireEntry[] }): ReactNode {
  const steps = useMemo(() => stepsOf(entries), [entries]);
  return <SequenceDiagram steps={steps} className="flex-1" />;
}
