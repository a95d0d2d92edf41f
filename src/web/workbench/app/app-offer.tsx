import { AppWindow } from 'lucide-react';
import { type ComponentProps, type ReactNode, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { appUriOf } from '@/core/mcp';
import type { Run } from '@/web/stores/session/runs';
import { Button } from '@/web/ui/button';
import { onDemand } from '@/web/ui/on-demand';

export const AppPanel = onDemand('The App', () => import('./app-panel'));

type ShowAppButtonProps = Pick<ComponentProps<'button'>, 'ref' | 'onClick' | 'className'> & { uri: string };

export function ShowAppButton({ uri, className, ...button }: ShowAppButtonProps): ReactNode {
  return (
    <div className={`flex h-9 shrink-0 items-center gap-2 px-3 ${className}`}>
      <Button inPalette small icon={AppWindow} onPointerEnter={AppPanel.preload} {...button}>
        Show the App
      </Button>
      <span className="truncate font-mono text-xs text-muted">{uri}</span>
    </div>
  );
}

/** Above the result of a tool that has an App: the button that shows it, and then the App. Key it by the run. */
export function AppOffer({ run }: { run: Run }): ReactNode {
  const { item: tool, argumentsJson, reply } = run;
  const [isShown, setShown] = useState(false);
  const button = useRef<HTMLButtonElement>(null);
  const uri = tool.kind === 'tool' ? appUriOf(tool) : undefined;
  if (tool.kind !== 'tool' || uri === undefined || reply?.type !== 'result') return null;
  if (!isShown)
    return (
      <ShowAppButton ref={button} uri={uri} className="border-b bg-surface" onClick={() => setShown(true)} />
    );

  const close = (): void => {
    flushSync(() => setShown(false));
    button.current?.focus();
  };
  // In a short pane both the App and the result keep some room, and the pane scrolls.
  return (
    <div data-app className="flex max-h-[max(70%,20rem)] shrink-0 flex-col border-b [&+*]:min-h-32">
      <AppPanel uri={uri} tool={tool} argumentsJson={argumentsJson} reply={reply} onClose={close} />
    </div>
  );
}
