import {
  Bot,
  CircleAlert,
  Download,
  Link2,
  type LucideIcon,
  MessagesSquare,
  Play,
  RotateCcw,
} from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { useStore } from 'zustand';
import { PLAYGROUND, playgroundCode, SHARED } from '@/web/stores/playground';
import { hrefOf, navigate, useRoute } from '@/web/stores/route';
import { Badge, type Tone } from '@/web/ui/badge';
import { Button, IconButton } from '@/web/ui/button';
import { CopyButton } from '@/web/ui/copy-button';
import { CodeEditor } from '@/web/ui/editor/code-editor';
import { EmptyState } from '@/web/ui/empty-state';
import { Note } from '@/web/ui/note';
import { Split } from '@/web/ui/layout/split';
import { Tabs } from '@/web/ui/tabs';
import { useWidth } from '@/web/ui/layout/use-width';
import { lastExceptionIn, ProblemText } from '@/web/workbench/code-output';
import { ConsolePanel } from '@/web/workbench/live-code/console-panel';
import type { RunnerState } from '@/web/workbench/live-code/runner';
import { canRun, PythonStatus, useLacksPython } from '@/web/workbench/live-code/python-status';
import { UpgradeOffer } from '@/web/workbench/live-code/upgrade-offer';
import { useLiveCode, useOfferedView } from '@/web/workbench/live-code/use-live-code';
import { linkTo } from './link-to';
import { runnerFor } from './running';
import type { Session } from '@/web/stores/session/session';
import { NoServer } from '@/web/workbench/live-code/no-server';
import { SessionProvider } from '@/web/workbench/session-provider';
import type { Page } from '@/web/workbench/view';
import { Workbench } from '@/web/workbench/workbench';
import { downloadPython, useNodeDownload } from '@/web/workbench/live-code/export-code';
import { useUndoInView } from '@/web/stores/undo/undo';
import { onDemand } from '@/web/ui/on-demand';
import { createAskStore, useStopOnLeave } from '@/web/workbench/model/ask/ask-state';
import type { Starter } from './starters';

const AskPanel = onDemand('Asking a model', () => import('@/web/workbench/model/ask/ask-panel'));

interface ExplorerProps extends Pick<RunnerState, 'phase'> {
  session: Session;
  pages: Page[];
  /** Out of sight, it keeps its selection and still shows its server's questions. */
  isShown: boolean;
}

function Explorer({ session, phase, pages, isShown }: ExplorerProps): ReactNode {
  const [view, onView] = useOfferedView(session);
  const params = useRoute((route) => route.params);
  // A link can open a page. The address does not follow the view after that.
  useEffect(() => {
    const { page, ...others } = Object.fromEntries(params);
    if (page === undefined) return;
    onView({ page });
    navigate(hrefOf(['playground'], others), 'replace');
  }, [params, onView]);
  return (
    <SessionProvider session={session}>
      {isShown && (
        <Workbench pages={pages} view={view} onView={onView} unconnected={<NoServer phase={phase} />} />
      )}
    </SessionProvider>
  );
}

const TABS_BELOW = 900;
const PANES = ['Code', 'Explorer', 'Model'] as const;
const SIDE_PANES = ['Explorer', 'Model'] as const;
const PHASES: Record<RunnerState['phase'], [label: string, tone: Tone]> = {
  waiting: ['Not running', 'plain'],
  starting: ['Starting', 'plain'],
  running: ['Running', 'ok'],
  failed: ['Error', 'danger'],
  stopped: ['Stopped', 'danger'],
};

interface PlaygroundPanesProps {
  starter: Starter;
  code: string;
  onChange: (code: string) => void;
  onReset: () => void;
  /** Stores Python that was changed from `mcp` 1.x to 2.x. */
  onUpgrade: (code: string) => void;
  picker: ReactNode;
  /** Such as Audit and Cases. */
  pages: Page[];
}

const openChat = (): void => navigate(hrefOf(['chat'], { with: PLAYGROUND }));

/** One piece of code, beside the explorer that is connected to it. */
export function PlaygroundPanes({
  starter,
  code,
  onChange,
  onReset,
  onUpgrade,
  picker,
  pages,
}: PlaygroundPanesProps): ReactNode {
  // Code from someone else runs only once Run has been pressed.
  const waitsForRun = starter.id.startsWith(SHARED);
  useUndoInView(playgroundCode, starter.id);
  const [runner] = useState(() => runnerFor(starter.id));
  const { language } = runner.setup;
  const { session, phase, problem, output } = useStore(runner.store);
  const lacksPython = useLacksPython(language);
  const [goTo, setGoTo] = useState<{ line: number }>();
  const [pane, setPane] = useState<(typeof PANES)[number]>('Code');
  const frame = useRef<HTMLDivElement>(null);
  const width = useWidth(frame);
  const hasTabs = (width ?? 0) < TABS_BELOW;
  const run = useLiveCode(runner, canRun(language) ? code : undefined, waitsForRun, true);
  const { refusal, download } = useNodeDownload(code);

  const [asking] = useState(createAskStore);
  useStopOnLeave(asking);
  const [askCount, setAskCount] = useState(0);
  const isAsking = pane === 'Model';
  const pickPane = (next: typeof pane): void => {
    setAskCount(0);
    setPane(next);
  };

  const showLine = (place: { line: number }): void => {
    setPane('Code');
    setGoTo(place);
  };

  const upgrade = (upgraded: string): void => {
    onUpgrade(upgraded);
    setGoTo({ line: 1 });
  };

  const editor = (
    <>
      {phase === 'waiting' && waitsForRun && canRun(language) && (
        <Note tone="info" className="rounded-none border-b">
          This code came from a link. It does not run until you press Run.
        </Note>
      )}
      {language === 'python' && <UpgradeOffer code={code} onApply={upgrade} />}
      <CodeEditor
        label="Server code"
        language={language}
        value={code}
        onChange={onChange}
        onSubmit={run}
        problem={problem ?? lastExceptionIn(output)}
        goTo={goTo}
        className="min-h-0 flex-1"
      />
      {language === 'python' && <PythonStatus>Download the project to run it on your machine.</PythonStatus>}
      {problem && !lacksPython && (
        <Note role="alert" tone="danger" className="max-h-40 shrink-0 overflow-y-auto rounded-none">
          <ProblemText problem={problem} onLine={setGoTo} />
          {phase === 'failed' && session && <p>The explorer still shows the last code that ran.</p>}
          {phase === 'stopped' && <p>Edit the code or press Run to start it again.</p>}
        </Note>
      )}
    </>
  );
  const codePane = (
    <Split
      direction="vertical"
      label="Resize the console"
      firstSize="78%"
      first={editor}
      second={<ConsolePanel output={output} onLine={setGoTo} onClear={() => runner.clearOutput()} />}
    />
  );
  const action = (icon: LucideIcon, label: string, onClick: () => void): ReactNode =>
    hasTabs ? (
      <IconButton inPalette icon={icon} label={label} onClick={onClick} />
    ) : (
      <Button inPalette small tone="quiet" icon={icon} onClick={onClick}>
        {label}
      </Button>
    );
  const [phaseLabel, phaseTone] = PHASES[phase];

  return (
    <div ref={frame} className="flex min-h-0 flex-1 flex-col">
      <div className="flex flex-wrap items-center gap-2 border-b px-3 py-1.5">
        {picker}
        <Button
          inPalette
          tone="primary"
          icon={Play}
          title="Ctrl/Cmd+Enter"
          disabled={!canRun(language)}
          onClick={run}
        >
          Run
        </Button>
        <Button
          inPalette
          icon={Bot}
          disabled={!canRun(language)}
          onClick={() => {
            setPane('Model');
            setAskCount(askCount + 1);
          }}
        >
          Ask a model
        </Button>
        <span role="status" aria-label="Server" className="flex">
          <Badge tone={phaseTone}>{phaseLabel}</Badge>
        </span>
        {hasTabs && <Tabs label="Pane" names={PANES} current={pane} onChange={pickPane} />}
        {!hasTabs && isAsking && <Tabs label="Pane" names={SIDE_PANES} current={pane} onChange={pickPane} />}
        <div className="ml-auto flex items-center">
          {action(MessagesSquare, 'Use in chat', openChat)}
          <CopyButton
            inPalette
            label="Copy link"
            icon={Link2}
            showsLabel={!hasTabs}
            text={() => linkTo(code, language)}
          />
          {action(
            Download,
            'Download project',
            () => void (language === 'python' ? downloadPython(code) : download()),
          )}
          <IconButton
            inPalette
            icon={RotateCcw}
            label="Reset the code"
            disabled={code === starter.code}
            onClick={onReset}
          />
        </div>
      </div>
      {refusal && (
        <Note role="alert" className="rounded-none border-b">
          <div className="flex flex-wrap items-start gap-x-3 gap-y-1">
            <p className="min-w-64 flex-1">
              Not downloaded. <ProblemText problem={refusal} onLine={showLine} />
            </p>
            {refusal.canOverrule && (
              <Button small onClick={() => void download({ isAnyway: true })}>
                Download anyway
              </Button>
            )}
          </div>
        </Note>
      )}
      {width !== undefined && (
        <Split
          direction="horizontal"
          label="Resize the code"
          firstSize="47%"
          only={hasTabs ? (pane === 'Code' ? 'first' : 'second') : undefined}
          first={codePane}
          second={
            <>
              {isAsking && (
                <AskPanel
                  store={asking}
                  server={
                    phase === 'waiting' && waitsForRun
                      ? 'This code came from a link. Read it, and press Run before you ask.'
                      : canRun(language)
                        ? { runner, code }
                        : 'Python does not run on this site.'
                  }
                  focusCount={askCount}
                />
              )}
              {session ? (
                <Explorer pages={pages} session={session} phase={phase} isShown={!isAsking} />
              ) : isAsking ? null : canRun(language) ? (
                <NoServer phase={phase} />
              ) : (
                <EmptyState icon={CircleAlert} title="Python does not run on this site">
                  TypeScript does.
                </EmptyState>
              )}
            </>
          }
        />
      )}
    </div>
  );
}
