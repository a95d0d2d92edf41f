import { type ReactNode, useEffect, useState } from 'react';
import type { Exchange } from '@/mcp/wire/exchange';
import { useLaunch } from '@/stores/launch';
import { Badge } from '@/ui/badge';
import { Button } from '@/ui/button';
import { Dialog } from '@/ui/dialog';
import { Note } from '@/ui/note';
import { SessionContext } from '@/workbench/session-context';
import { EntryExtraContext } from '@/workbench/wire/entry-extra';
import WirePanel from '@/workbench/wire/wire-panel';
import { HowToRecord } from './how-to-record';
import { followRecording, openRecording, useRecording } from './open-recording';
import { RecordedReply } from './recorded-reply';

const nothing = (): void => {};
const recordedReply = (entry: Exchange): ReactNode => <RecordedReply entry={entry} />;

function FileField(): ReactNode {
  return (
    <input
      type="file"
      aria-label="Open a recording"
      onChange={({ target }) => {
        if (target.files?.[0]) void openRecording(target.files[0]);
        target.value = '';
      }}
      className="file-field max-w-64"
    />
  );
}

export default function RecordingScreen(): ReactNode {
  const { name, session, isFollowed, notes = [], problem } = useRecording();
  const path = useLaunch((launch) => launch.recording);
  const [isHelping, setHelping] = useState(false);
  useEffect(() => {
    if (path !== undefined && !useRecording.getState().session) void followRecording(path);
  }, [path]);
  const trouble = problem && (
    <Note tone="danger" role="alert">
      {problem}
    </Note>
  );

  if (!session) {
    return (
      <div className="overflow-y-auto p-4 sm:p-8">
        <div className="mx-auto max-w-2xl space-y-4">
          <h2 className="text-xl font-semibold">Record a real host</h2>
          <HowToRecord />
          <FileField />
          {trouble}
        </div>
      </div>
    );
  }
  return (
    <SessionContext value={session}>
      <div className="flex flex-wrap items-center gap-2 border-b bg-sunken px-3 py-1.5">
        <h2 title={name} className="min-w-0 flex-1 basis-40 truncate font-mono text-xs font-semibold">
          {name}
        </h2>
        {isFollowed && <Badge tone="ok">Following</Badge>}
        <Button small onClick={() => setHelping(true)}>
          How to record
        </Button>
        <FileField />
      </div>
      <div className="space-y-1 p-2 empty:hidden">
        {trouble}
        {notes.map((note) => (
          <Note key={note}>{note}</Note>
        ))}
      </div>
      <section aria-label="Wire" className="@container flex min-h-0 flex-1 flex-col">
        <EntryExtraContext value={recordedReply}>
          <WirePanel
            key={name}
            toggle={<span className="py-2 pl-3 font-semibold">Wire</span>}
            isOpen
            onNeedRoom={nothing}
            onView={nothing}
          />
        </EntryExtraContext>
      </section>
      {isHelping && (
        <Dialog title="Record a real host" onClose={() => setHelping(false)}>
          <HowToRecord />
        </Dialog>
      )}
    </SessionContext>
  );
}
