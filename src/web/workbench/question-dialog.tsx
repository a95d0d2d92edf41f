import { type ReactNode, useMemo, useState } from 'react';
import { ExactJson, type JsonObject, numberOf, stringifyExact } from '@/core/json/json';
import { type Answer, MODERN_VERSION, readSampling, type UrlQuestion } from '@/core/mcp';
import type { OpenQuestion } from '@/web/stores/session/questions';
import { Badge } from '@/web/ui/badge';
import { Button } from '@/web/ui/button';
import { Dialog } from '@/web/ui/dialog';
import { LabelledTextarea } from '@/web/ui/labelled';
import { VirtualList } from '@/web/ui/lists/virtual-list';
import { Note } from '@/web/ui/note';
import { ArgumentsForm } from './form/arguments-form';
import { defaultsOf, formOfSchema } from './form/model/form-model';
import { PageLink } from './page-link';
import { PartView } from './result/part-view';
import { useSession, useStatus } from './session-context';

interface Answering {
  answer: (answer: Answer) => void;
}

/** By a question's own `answer`, since a question outlives its dialog when the user changes screens. */
const unsent = new WeakMap<Answering['answer'], string>();

function useUnsentText({ answer }: Answering, initial: () => string): [string, (text: string) => void] {
  const [text, setText] = useState(() => unsent.get(answer) ?? initial());
  const write = (next: string): void => {
    unsent.set(answer, next);
    setText(next);
  };
  return [text, write];
}

/** Without `onAccept`, Accept submits the form around it. */
function Answers({ answer, onAccept }: Answering & { onAccept?: () => void }): ReactNode {
  return (
    <>
      <Button data-deliberate type={onAccept ? 'button' : 'submit'} tone="primary" onClick={onAccept}>
        Accept
      </Button>
      <Button title="Tells the server that you say no" onClick={() => answer({ action: 'decline' })}>
        Decline
      </Button>
      <Button
        tone="quiet"
        title="Tells the server that you made no choice"
        onClick={() => answer({ action: 'cancel' })}
      >
        Cancel
      </Button>
    </>
  );
}

function FormQuestion({ schema, answer }: Answering & { schema: JsonObject }): ReactNode {
  const form = useMemo(() => formOfSchema(schema), [schema]);
  const [text, setText] = useUnsentText({ answer }, () => defaultsOf(form));
  return (
    <ArgumentsForm
      label="Answer"
      submitsOnEnter
      form={form}
      text={text}
      onChange={setText}
      onSubmit={(json) => answer({ action: 'accept', content: new ExactJson(json) })}
    >
      <Answers answer={answer} />
    </ArgumentsForm>
  );
}

function PageQuestion({ url, isRefusal, answer }: Answering & UrlQuestion): ReactNode {
  const accept = (): void => answer({ action: 'accept' });
  return (
    <>
      <PageLink url={url} />
      {isRefusal && (
        <Note tone="info">
          The server refuses the request until you have finished on this page. Accept sends the request again.
        </Note>
      )}
      <div className="flex gap-2">
        {isRefusal ? (
          <>
            <Button data-deliberate tone="primary" onClick={accept}>
              Accept
            </Button>
            <Button onClick={() => answer({ action: 'decline' })}>Decline</Button>
          </>
        ) : (
          <Answers answer={answer} onAccept={accept} />
        )}
      </div>
    </>
  );
}

function SamplingQuestion({ params, answer }: Answering & { params: JsonObject }): ReactNode {
  const [text, setText] = useUnsentText({ answer }, () => '');
  const parts = useMemo(() => readSampling(params), [params]);
  // A part's view looks for unknown content in a reply.
  const raw = useMemo(() => stringifyExact({ result: params }), [params]);
  return (
    <>
      <Badge tone="warn">Sampling is deprecated in {MODERN_VERSION}</Badge>
      <VirtualList
        aria-label="Messages for the model"
        count={parts.length}
        rowHeight={88}
        className="max-h-[45dvh] rounded-md bg-sunken px-2 pt-2"
      >
        {(index) => parts[index] && <PartView part={parts[index]} raw={raw} />}
      </VirtualList>
      <LabelledTextarea
        label="The model’s reply"
        hint={`You play the model. The server asks for at most ${numberOf(params.maxTokens) ?? 'some'} tokens.`}
        rows={3}
        value={text}
        onText={setText}
      />
      <div className="flex gap-2">
        <Button tone="primary" onClick={() => answer({ action: 'accept', text })}>
          Accept
        </Button>
        <Button onClick={() => answer({ action: 'decline' })}>Decline</Button>
      </div>
    </>
  );
}

export default function QuestionDialog({ question, answer }: OpenQuestion): ReactNode {
  const { name = 'The server' } = useStatus().server ?? {};
  const { era } = useSession().client;
  return (
    <Dialog
      title={`${name} asks for ${question.type === 'sampling' ? 'a model’s reply' : 'your input'}`}
      onClose={() => answer({ action: 'cancel' })}
    >
      {question.type !== 'sampling' && (
        <p className="wrap-anywhere whitespace-pre-wrap">{question.message}</p>
      )}
      {question.type === 'form' && <FormQuestion schema={question.schema} answer={answer} />}
      {question.type === 'url' && <PageQuestion {...question} answer={answer} />}
      {question.type === 'sampling' && <SamplingQuestion params={question.params} answer={answer} />}
      {/* In this era even a refusal sends the request again, and the server may go on asking. */}
      {era?.isStateless && question.type !== 'sampling' && (
        <Button small tone="quiet" onClick={() => answer({ action: 'stop' })}>
          Stop the request
        </Button>
      )}
    </Dialog>
  );
}
