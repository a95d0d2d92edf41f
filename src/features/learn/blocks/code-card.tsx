import { type LucideIcon, RotateCcw } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Verdict } from '@/course/verdict';
import type { Example, Exercise } from '@/course/course';
import { Badge } from '@/ui/badge';
import { Button } from '@/ui/button';
import { CodeEditor } from '@/ui/editor/code-editor';
import { Note } from '@/ui/note';
import { OutputLines, ProblemText } from '@/workbench/code-output';
import { useCodeTask } from '../progress';
import { Card, Pane } from './card';

interface CodeCardProps {
  block: Example | Exercise;
  verb: string;
  icon: LucideIcon;
  judge: (code: string) => Promise<Verdict>;
  /** More buttons. `replace` puts other code in the editor, in a way that Undo takes back. */
  actions?: (code: string, replace: (code: string) => void) => ReactNode;
  /** What goes under the verdict. `output` is what the code printed, once it has run. */
  children: (verdict: Verdict | undefined, output: ReactNode) => ReactNode;
}

/** An editor, a button that runs its code, and the verdict. */
export function CodeCard({ block, verb, icon, judge, actions, children }: CodeCardProps): ReactNode {
  const { code, setCode, replace, isDone, record } = useCodeTask(block);
  const [judged, setJudged] = useState<{ code: string; verdict?: Verdict }>();
  const [goTo, setGoTo] = useState<{ line: number }>();
  const verdict = judged?.verdict;
  const isStale = judged !== undefined && judged.code !== code;

  const run = async (): Promise<void> => {
    if (judged && !verdict && !isStale) return;
    const pending = { code };
    setJudged(pending);
    const outcome = await judge(code);
    record(outcome);
    setJudged((latest) => (latest === pending ? { code, verdict: outcome } : latest));
  };
  const swapIn = (other: string): void => {
    setJudged(undefined);
    replace(other);
  };

  return (
    <Card
      kind={block.type === 'example' ? 'Example' : 'Exercise'}
      title={block.title}
      aside={isDone && block.type === 'exercise' && <Badge tone="ok">Done</Badge>}
    >
      <CodeEditor
        label={`Code of ${block.title}`}
        language={block.language}
        value={code}
        onChange={setCode}
        onSubmit={() => void run()}
        problem={isStale ? undefined : verdict?.problem}
        goTo={goTo}
        fitsContent
      />
      <div className="space-y-3 border-t p-3">
        <div className="flex flex-wrap items-center gap-2">
          <Button
            inPalette={`${verb}: ${block.title}`}
            tone="primary"
            icon={icon}
            title="Ctrl/Cmd+Enter"
            onClick={() => void run()}
          >
            {verb}
          </Button>
          {actions?.(code, swapIn)}
          <Button
            inPalette={`Reset: ${block.title}`}
            tone="quiet"
            icon={RotateCcw}
            onClick={() => swapIn(block.code)}
          >
            Reset
          </Button>
        </div>
        <div role="status" className="space-y-1.5 empty:mb-0">
          {judged && !verdict && <Note tone="info">Running…</Note>}
          {verdict && (
            <Note tone={isStale ? 'info' : verdict.isPass ? 'ok' : 'warn'}>
              <span className="font-medium">{verdict.headline}</span>
              {isStale && ' The code has changed since.'}
            </Note>
          )}
          {verdict?.problem && (
            <Note tone="danger">
              <ProblemText problem={verdict.problem} onLine={setGoTo} />
            </Note>
          )}
        </div>
        {children(
          verdict,
          verdict && (
            <Pane label="Output">
              <OutputLines output={verdict.output} onLine={setGoTo} />
            </Pane>
          ),
        )}
      </div>
    </Card>
  );
}
