import { AppWindow } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { appUriOf } from '@/mcp/apps/extension';
import type { Run } from '@/stores/runs';
import { Button } from '@/ui/button';
import { onDemand } from '@/ui/on-demand';

const AppPanel = onDemand('The App', () => import('./app-panel'));

interface AppOfferProps {
  run: Pick<Run, 'item' | 'argumentsJson' | 'reply'>;
  /** Called after a message of the App's has been added to the conversation. */
  onMessage?: () => void;
  className?: string;
}

/** For the result of a tool that has an App: the button that shows it, and then the App. Key it by the run. */
export function AppOffer({ run, onMessage, className = '' }: AppOfferProps): ReactNode {
  const { item: tool, argumentsJson, reply } = run;
  const [isShown, setShown] = useState(false);
  const button = useRef<HTMLButtonElement>(null);
  const uri = tool.kind === 'tool' ? appUriOf(tool) : undefined;
  if (tool.kind !== 'tool' || uri === undefined || reply?.type !== 'result') return null;

  const close = (): void => {
    flushSync(() => setShown(false));
    button.current?.focus();
  };
  return (
    <div className={`flex min-h-0 shrink-0 flex-col bg-surface ${className}`}>
      {isShown ? (
        <AppPanel
          uri={uri}
          tool={tool}
          argumentsJson={argumentsJson}
          result={reply.result}
          onMessage={onMessage}
          onClose={close}
        />
      ) : (
        <div className="flex h-9 shrink-0 items-center gap-2 px-3">
          <Button
            inPalette
            small
            ref={button}
            icon={AppWindow}
            onClick={() => setShown(true)}
            onPointerEnter={AppPanel.preload}
          >
            Show the App
          </Button>
          <span className="truncate font-mono text-xs text-muted">{uri}</span>
        </div>
      )}
    </div>
  );
}
