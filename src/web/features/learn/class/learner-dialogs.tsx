import { type ReactNode, useEffect, useState } from 'react';
import { formatCount } from '@/core/util/format';
import { LONGEST_HELP_MESSAGE, type OpenLesson } from '@/engines/class/api';
import { sharedIdOf } from '@/engines/class/course-parts';
import { withShortId } from '@/engines/class/short-id';
import { useRoute } from '@/web/stores/route';
import { Button } from '@/web/ui/button';
import { Dialog } from '@/web/ui/dialog';
import { Form } from '@/web/ui/form';
import { LabelledTextarea } from '@/web/ui/labelled';
import { Alert, Note } from '@/web/ui/note';
import { findLesson, useLibrary } from '../library';
import { changeHelp, leave, type Membership, refresh } from './membership';
import { queueReport, useDelivery } from './outbox';
import { WhatIsSent } from './what-is-sent';

function openLesson(): OpenLesson | undefined {
  const [screen, courseId = '', lessonId = ''] = useRoute.getState().path;
  const place = screen === 'learn' && findLesson(useLibrary.getState().courses ?? [], courseId, lessonId);
  return place ? { course: sharedIdOf(place.course), lesson: place.lesson.id } : undefined;
}

interface DialogProps {
  member: Membership;
  onClose: () => void;
}

export function HelpDialog({ member: { isAsking, question = '' }, onClose }: DialogProps): ReactNode {
  const [message, setMessage] = useState(question);
  const [problem, setProblem] = useState<string>();
  const change = async (wants: boolean): Promise<void> => {
    // So that the teacher sees the code that the question is about.
    if (wants) queueReport();
    const refused = await changeHelp(
      wants ? { isAsking: true, message: message.trim(), at: openLesson() } : { isAsking: false },
    );
    if (refused)
      setProblem(`Your teacher was not told. ${refused.message}${refused.code ? '' : ' Try again.'}`);
    else onClose();
  };
  return (
    <Dialog title="Ask for help" onClose={onClose}>
      <Form className="space-y-4" onSubmit={() => void change(true)}>
        {isAsking && <Note tone="ok">Your teacher can see that you are waiting.</Note>}
        <LabelledTextarea
          label="Your question"
          hint="You may leave it empty. Your teacher also gets your code as it is now."
          rows={3}
          maxLength={LONGEST_HELP_MESSAGE}
          value={message}
          onText={setMessage}
        />
        <Alert text={problem} />
        <div className="flex flex-wrap justify-end gap-2">
          {isAsking && <Button onClick={() => void change(false)}>I no longer need help</Button>}
          <Button type="submit" tone="primary">
            Send
          </Button>
        </div>
      </Form>
    </Dialog>
  );
}

export function MemberDialog({ member, onClose }: DialogProps): ReactNode {
  const { learner, name, models, spent, budget } = member;
  const { hasArrived } = useDelivery();
  useEffect(() => void refresh(), []);
  return (
    <Dialog title={`In class as ${name}`} onClose={onClose}>
      {models && (
        <p>
          The class’s model is {models.names.join(' or ')}. You have used {formatCount(spent)} of your{' '}
          {formatCount(budget)} tokens. Your teacher can give you more.
        </p>
      )}
      {learner && (
        <p>If another learner has your name, your teacher sees you as {withShortId(name, learner)}.</p>
      )}
      <WhatIsSent />
      {!hasArrived && (
        <Note>
          Your last report has not arrived. If you leave now, hand it in as a file, with Progress report.
        </Note>
      )}
      <div className="flex items-center gap-3">
        <Button data-deliberate onClick={leave}>
          Leave the class
        </Button>
        <p className="text-[13px] text-muted">
          Nothing more is sent. You keep your work, and your teacher keeps the last report.
        </p>
      </div>
    </Dialog>
  );
}
