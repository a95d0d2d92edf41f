import { Plug } from 'lucide-react';
import { type ReactNode, useId, useState } from 'react';
import { PYTHON_URL } from '@/engines/course/project/python';
import { explainFailure } from '@/core/explain/failures';
import { isLoopback, webUrl } from '@/core/mcp';
import { addressFromField, connect, useCurrentServer } from '@/web/stores/servers/current-server';
import { offeredAs } from '@/web/stores/servers/launch';
import { preferences } from '@/web/stores/preferences';
import { exploreHref } from '@/web/stores/route';
import { shownAddress } from '@/web/stores/servers/server-address';
import { useStored } from '@/web/stores/storage';
import { Button } from '@/web/ui/button';
import { Alert, Note } from '@/web/ui/note';
import { ScreenLink } from '../../screen-link';
import { PYTHON_SDK, useOwnServer } from './own-server';
import { Form } from '@/web/ui/form';

const NOT_RUNNING = `Start serve_http.py in the project’s folder. If it was downloaded from another address, add --origin ${location.origin}. If the browser asks whether this page may reach your computer, allow it.`;

function lastOnThisComputer(): string | undefined {
  const last = preferences.get('server') ?? '';
  return offeredAs(last) || isLoopback(webUrl(last)?.hostname ?? '') ? last : undefined;
}

/** Says which server is connected, and connects to another. The project's address is filled in. */
export function ConnectForm(): ReactNode {
  const { session, server, failure } = useOwnServer();
  const problem = useCurrentServer((current) => current.problem);
  const [typed, setTyped] = useState<string>();
  const field = useId();
  const key = session?.key ?? lastOnThisComputer() ?? PYTHON_URL;
  const address = typed ?? shownAddress(key);
  const explanation = failure && explainFailure(failure);
  const isUnreached = failure?.code === 'network' || failure?.code === 'blocked';
  return (
    <div className="space-y-1.5">
      <Form
        className="flex items-center gap-2"
        onSubmit={() => connect(typed === undefined ? key : addressFromField(typed))}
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
      </Form>
      {address !== PYTHON_URL && (
        <button
          type="button"
          className="link min-h-6 text-left text-xs"
          onClick={() => {
            setTyped(undefined);
            connect(PYTHON_URL);
          }}
        >
          Connect to the Python project, at {PYTHON_URL}
        </button>
      )}
      <div aria-live="polite">
        {session && !server && !failure && <Note tone="info">Connecting…</Note>}
        {session && server && (
          <Note tone="ok">
            {`Connected to ${server.name || 'a server'} at ${shownAddress(session.key)}. `}
            <ScreenLink href={exploreHref(session.key)}>Try it in Explore</ScreenLink>
          </Note>
        )}
      </div>
      {typed !== undefined && <Alert text={problem} />}
      {session && explanation && (
        <Note role="alert" tone="danger">
          <p className="font-medium">{explanation.cause}</p>
          {!isUnreached && explanation.evidence && <p className="exact">{explanation.evidence}</p>}
          <p>{isUnreached && session.key === PYTHON_URL ? NOT_RUNNING : explanation.next}</p>
          <ScreenLink href={exploreHref(session.key)}>See more in Explore</ScreenLink>
        </Note>
      )}
    </div>
  );
}

export function SdkChoice(): ReactNode {
  const isOnSdk1 = useStored(preferences, PYTHON_SDK) === '1';
  return (
    <label className="flex items-start gap-2">
      <input
        type="checkbox"
        checked={isOnSdk1}
        onChange={({ target }) => preferences.set(PYTHON_SDK, target.checked ? '1' : undefined)}
        className="mt-0.5 size-4 shrink-0"
      />
      <span>
        My server is on <code>mcp</code> 1.x
        <span className="block text-xs text-muted">
          Steps that 1.x cannot meet are skipped. Code that imports <code>MCPServer</code> needs 2.x.
        </span>
      </span>
    </label>
  );
}
