import { type ReactNode, useMemo } from 'react';
import { stepsOf } from '@/explain/sequence';
import type { Exchange } from '@/mcp/wire/exchange';
import { SequenceDiagram } from '@/ui/sequence-diagram';

export default function WireDiagram({ entries }: { entries: Exchange[] }): ReactNode {
  const steps = useMemo(() => stepsOf(entries), [entries]);
  return <SequenceDiagram steps={steps} className="flex-1" />;
}
