import { Square } from 'lucide-react';
import { type PropsWithChildren, type ReactNode, useEffect, useRef, useState } from 'react';
import { useStore } from 'zustand';
import { formatCount } from '@/core/util/format';
import { LIMITS } from '@/core/util/limits';
import { MOST_TOOL_ROUNDS, whoIsNext } from '@/engines/chat/conversation';
import { mayBeServer } from '@/engines/chat/endpoint-failures';
import { useModel } from '@/web/stores/model-settings';
import { Button } from '@/web/ui/button';
import { FailureView } from '@/web/ui/failure-view';
import { Form } from '@/web/ui/form';
import { Note } from '@/web/ui/note';
import { SessionContext } from '../../session-context';
import { ModelDialog } from '../model-dialog';
import { createUnplayed, PlayModel } from '../play-model';
import type { Asked, AskStore } from './ask-state';
import { AskSteps } from './ask-steps';
import { ask, type AskedServer, play } from './asking';

export const NOT_YOUR_CODE = 'This failure comes from the model’s endpoint. It says nothing about your code.';

/** More are folded away. */
const MOST_SHOWN_QUESTIONS = 3;

function Questions({
  questions,
  onPick,
}: {
  questions: string[];
  onPick: (question: string) => void;
}): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const list = (
    <ul aria-label="Questions of the exercise" className="flex flex-wrap gap-1.5 empty:hidden">
      {questions.map((question) => (
        <li key={question}>
          <button
            type="button"
            className="min-h-6 rounded-md border px-2 text-left text-[13px] wrap-anywhere hover:bg-hover"
            onClick={() => {
              setOpen(false);
              onPick(question);
            }}
          >
            {question}
          </button>
        </li>
      ))}
    </ul>
  );
  if (questions.length <= MOST_SHOWN_QUESTIONS) return list;
  return (
    <details
      open={isOpen}
      onToggle={({ currentTarget }) => setOpen(currentTarget.open)}
      className="space-y-1.5"
    >
      <summary className="text-[13px] text-muted">Or pick one of {questions.length} questions</summary>
      {list}
    </details>
  );
}

function PlayedTurn({ store, asked }: { store: AskStore; asked: Asked }): ReactNode {
  const { setup, entries } = asked;
  const needsCall = entries.length === 1 && setup.tools.size > 0;
  const [unplayed] = useState(() => createUnplayed(needsCall ? 'Request a tool' : 'Write a reply'));
  const [reply, setReply] = useState('');
  return (
    <PlayModel
      tools={setup.tools}
      unplayed={unplayed}
      reply={reply}
      onReplyChange={setReply}
      onPlay={(text, calls) => void play(store, asked, text, calls)}
    />
  );
}

function noteOnEnd({ ending, entries }: Asked): string | undefined {
  if (ending?.type === 'stopped') return 'Stopped.';
  if (ending?.type === 'limit' && ending.limit === 'tokens')
    return `Stopped at the limit of ${formatCount(LIMITS.askTokens)} tokens for one question.`;
  return whoIsNext(entries) === 'capped'
    ? `Stopped: the model called tools ${MOST_TOOL_ROUNDS} times in a row, and gave no answer.`
    : undefined;
}

export interface AskPanelProps extends PropsWithChildren {
  store: AskStore;
  /** A string says why there is no server to ask about. */
  server: AskedServer | string;
  questions?: string[];
  /** Changes each time that the user asks for the panel, which focuses its field. */
  focusCount: number;
}

/** A question for a model that has the user's server, and each step on the way to its answer. */
export default function AskPanel({
  store,
  server,
  questions = [],
  focusCount,
  children,
}: AskPanelProps): ReactNode {
  const { draft, question, asked, problem, abort, isPlaying } = useStore(store);
  const model = useModel();
  const [isSettingUp, setSettingUp] = useState(false);
  const field = useRef<HTMLInputElement>(null);
  const end = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (focusCount > 0) field.current?.focus();
  }, [focusCount]);
  const { entries, approval, ending } = asked ?? {};
  useEffect(() => {
    if (entries ?? approval ?? ending ?? problem) end.current?.scrollIntoView({ block: 'nearest' });
  }, [entries, approval, ending, problem, isPlaying]);

  const start = (text: string | undefined): void => {
    if (!text?.trim() || typeof server === 'string') return;
    store.setState({ draft: text });
    void ask(store, server, text.trim());
  };
  const isModelsTurn = asked && !abort && !ending && whoIsNext(asked.entries) === 'model';
  const sandbox = asked?.code !== undefined && typeof server !== 'string' && 'code' in server && server;
  const isOutdated = sandbox && asked.code !== sandbox.code;
  // A server ends when its editor moves, as it does at a change of layout.
  const canPlay =
    !model && !isOutdated && (!sandbox || sandbox.runner.store.getState().session === asked.session);
  const again = (
    <Button small onClick={() => start(question)}>
      Ask again
    </Button>
  );
  const offer = !model && !isPlaying && (
    <Note tone="info">
      <p>No model is set up. Use one on your computer or on the web, or play the model yourself.</p>
      <div className="flex flex-wrap gap-2 py-1">
        <Button small tone="primary" onClick={() => setSettingUp(true)}>
          Set up a model
        </Button>
        <Button
          small
          onClick={() => {
            store.setState({ isPlaying: true });
            if (isModelsTurn && canPlay) return;
            field.current?.focus();
            start(draft || questions[0]);
          }}
        >
          Play the model
        </Button>
      </div>
    </Note>
  );
  const note = asked && noteOnEnd(asked);

  return (
    <section aria-label="Ask a model" className="relative min-h-0 flex-1 space-y-2 overflow-y-auto p-3">
      <Form onSubmit={() => start(draft)} className="flex items-center gap-2">
        <input
          ref={field}
          aria-label="Question"
          placeholder="Ask what a user of your server would ask"
          required
          value={draft}
          onChange={({ target }) => store.setState({ draft: target.value })}
          className="field"
        />
        <Button type="submit" tone="primary" disabled={typeof server === 'string'}>
          Ask
        </Button>
      </Form>
      <Questions questions={questions} onPick={start} />
      {typeof server === 'string' && <Note tone="info">{server}</Note>}
      {(model ?? isPlaying) && (
        <p className="text-xs wrap-anywhere text-muted">
          {model ? `The question and your tools go to ${model.model}. ` : 'You play the model. '}
          <button type="button" className="link min-h-6" onClick={() => setSettingUp(true)}>
            {model ? 'Change the model' : 'Set up a model'}
          </button>
        </p>
      )}
      {!(isModelsTurn && canPlay) && offer}
      {children}
      {asked && (
        <SessionContext value={asked.session}>
          <AskSteps asked={asked} />
          {isModelsTurn && isPlaying && canPlay && (
            <PlayedTurn key={asked.entries.length} store={store} asked={asked} />
          )}
        </SessionContext>
      )}
      <div ref={end} className="scroll-mb-3 space-y-2">
        {isModelsTurn && (canPlay ? offer : !isOutdated && again)}
        {problem && <FailureView failure={problem}>{again}</FailureView>}
        {ending?.type === 'failed' && (
          <FailureView failure={ending.failure}>
            {!mayBeServer(ending.failure) && <p className="w-full text-muted">{NOT_YOUR_CODE}</p>}
            {again}
          </FailureView>
        )}
        <div role="status" className="flex flex-wrap items-center gap-2 text-muted">
          {abort &&
            (approval ? 'The call waits for your approval.' : asked ? 'Working…' : 'Starting your server…')}
          {note}
          {!abort && ending?.type === 'answered' && <span className="sr-only">The model has answered.</span>}
          {!abort && isOutdated && <>You have changed the code since this question. {again}</>}
          {abort && (
            <Button small icon={Square} onClick={() => abort.abort()}>
              Stop
            </Button>
          )}
        </div>
      </div>
      {isSettingUp && (
        <ModelDialog onClose={() => setSettingUp(false)} onChosen={() => isModelsTurn && start(question)} />
      )}
    </section>
  );
}
