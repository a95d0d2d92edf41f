import { Plug } from 'lucide-react';
import { type ReactNode, useId, useState } from 'react';
import { PYTHON_URL } from '@/course/project/python';
import { explainFailure } from '@/explain/failures';
import { addressFromField, connect, useCurrentServer } from '@/stores/current-server';
import { exploreHref } from '@/stores/route';
import { shownAddress } from '@/stores/server-address';
import { Button } from '@/ui/button';
import { Note } from '@/ui/note';
import { ScreenLink } from '../../screen-link';
import { useOwnServer } from './own-server';

const NOT_RUNNING =
  'Start serve_http.py in the project’s folder, as the tab “My server” shows. If the browser asks whether this page may reach your computer, allow it.';

/** Says which server is connected, and connects to another. The project's address is filled in. */
export function ConnectForm(): ReactNode {
  const { session, server, failure } = useOwnServer();
  const problem = useCurrentServer((current) => current.problem);
  const [typed, setTyped] = useState<string>();
  const field = useId();
  const address = typed ?? (session ? shownAddress(session.key) : PYTHON_URL);
  const trouble = failure && explainFailure(failure);
  return (
    <div className="space-y-1.5">
      <form
        className="flex items-center gap-2"
        onSubmit={(event) => {
          event.preventDefault();
          connect(addressFromField(address));
        }}
      >
        <label htmlFor={field} className="shrink-0 text-muted max-sm:sr-only">
          Server URL
        </label>
        <input
          id={field}
          value={address}
          onChange={({ target }) => setTyped(target.value)}
          spellCheck={false}
          autoCapitalize="off"
          className="field font-mono text-[13px]"
        />
        <Button type="submit" tone={server ? 'plain' : 'primary'} icon={Plug}>
          Connect
        </Button>
      </form>
      <div aria-live="polite">
        {session && !server && !failure && <Note tone="info">Connecting…</Note>}
        {server && <Note tone="ok">Connected to {server.name || 'a server with no name'}.</Note>}
      </div>
      {problem && typed !== undefined && (
        <Note role="alert" tone="danger">
          {problem}
        </Note>
      )}
      {session && trouble && (
        <Note role="alert" tone="danger">
          <p className="font-medium">{trouble.cause}</p>
          {failure.code !== 'network' && trouble.evidence && <p className="exact">{trouble.evidence}</p>}
          <p>{failure.code === 'network' && session.key === PYTHON_URL ? NOT_RUNNING : trouble.next}</p>
          <ScreenLink href={exploreHref(session.key)}>See more in Explore</ScreenLink>
        </Note>
      )}
    </div>
  );
}
