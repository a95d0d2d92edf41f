import { Play } from 'lucide-react';
import type { ReactNode } from 'react';
import { runExample } from '@/course/check';
import type { Example } from '@/course/course';
import { Pane } from './card';
import { CodeCard } from './code-card';

export function ExampleBlock({ example }: { example: Example }): ReactNode {
  return (
    <CodeCard block={example} verb="Run" icon={Play} judge={(code) => runExample(example, code)}>
      {(_, output) => (
        <div className="flex gap-3 empty:hidden max-sm:flex-col">
          {example.expected !== undefined && <Pane label="Expected output">{example.expected}</Pane>}
          {output}
        </div>
      )}
    </CodeCard>
  );
}
