import { type ComponentProps, type ReactNode, useState } from 'react';
import { LIMITS } from '@/core/util/limits';
import { DIALECTS, resourceProblem, MODERN_VERSION } from '@/core/mcp';
import { addressLabel, hasRandomPart } from '@/web/stores/servers/server-address';
import { headersOf, pairOf, saveHeaders } from '@/web/stores/servers/server-headers';
import { addressFromField, connect, disconnect, useCurrentServer } from '@/web/stores/servers/current-server';
import { removeServer, secretsOf, servers, updateSecrets, updateServer } from '@/web/stores/servers/servers';
import { redirectUrl } from '@/web/stores/secrets/sign-in';
import { undoable } from '@/web/stores/undo/undo';
import { signOut } from '@/web/stores/secrets/sign-out';
import { Button } from '@/web/ui/button';
import { Dialog } from '@/web/ui/dialog';
import { Labelled, LabelledInput } from '@/web/ui/labelled';
import { Alert } from '@/web/ui/note';
import { headerProblem } from '@/engines/config/header-problems';
import { Form } from '@/web/ui/form';
import { HeaderRows, headersIn, rowsOf } from './header-rows';

const DIALECT_NAMES = {
  modern: `${MODERN_VERSION} (server/discover)`,
  legacy: '2025 revisions (initialize)',
  sse: 'HTTP+SSE (deprecated)',
};
const SECRET_INPUT = { type: 'password', autoComplete: 'off' };
const LONGEST_TIME_S = 86_400;
const SECONDS_INPUT = { type: 'number', min: 0.1, max: LONGEST_TIME_S, step: 'any', className: 'field' };

function Checkbox({ note, children, ...input }: ComponentProps<'input'> & { note: string }): ReactNode {
  return (
    <label className="flex items-center gap-2">
      <input type="checkbox" {...input} className="size-4 shrink-0" />
      <span>
        {children} <span className="text-muted">({note})</span>
      </span>
    </label>
  );
}

interface SettingsDialogProps {
  serverKey: string;
  /** The text of the address field, which holds only once the settings are saved. */
  typed?: string;
  onClose: () => void;
}

export default function SettingsDialog({ serverKey: key, typed, onClose }: SettingsDialogProps): ReactNode {
  const saved = servers.get(key) ?? {};
  const secrets = secretsOf(key);
  const [headers, setHeaders] = useState(rowsOf(headersOf(key)));
  const [problem, setProblem] = useState<string>();
  const isRemote = key.startsWith('http');

  const save = (element: HTMLFormElement): void => {
    const form = new FormData(element);
    const text = (name: string): string | undefined => {
      const value = form.get(name);
      return (typeof value === 'string' && value.trim()) || undefined;
    };
    const token = text('token')?.replace(/^Bearer\s+/i, '');
    const kept = headersIn(headers);
    const firstProblem =
      kept.map(pairOf).map(headerProblem).find(Boolean) ??
      headerProblem(['Authorization', token ?? '']) ??
      resourceProblem(text('resource'));
    if (firstProblem) return setProblem(firstProblem);
    if (token && kept.some(({ name }) => name.toLowerCase() === 'authorization'))
      return setProblem('A bearer token is sent as the Authorization header. Keep one of the two.');
    const longestMs = Number(text('longest')) * 1000;
    const dialect = DIALECTS.find((name) => name === text('dialect'));
    const address = typed === undefined ? key : addressFromField(typed);
    const isNewClient = text('clientId') !== saved.clientId;
    const isNewGrant = text('scope') !== saved.scope || text('resource') !== saved.resource;
    // First, while the tokens' own client is still there to revoke them.
    if (isNewClient || isNewGrant) signOut(key);
    updateServer(key, {
      dialect,
      silenceMs: Number(text('silence')) * 1000 || undefined,
      // The default is not stored, so that it can grow with a longer time-out.
      longestMs: (longestMs !== LIMITS.requestMs && longestMs) || undefined,
      clientId: text('clientId'),
      scope: text('scope'),
      resource: text('resource'),
      remember: form.has('remember'),
      isAddressPlain: (hasRandomPart(key) && !form.has('isAddressSecret')) || undefined,
    });
    saveHeaders(key, kept);
    updateSecrets(key, { token, clientSecret: text('clientSecret') });
    // The tokens and the issuer binding belong to the earlier client.
    if (isNewClient) updateSecrets(key, { credentials: undefined });
    // Other scopes or another resource take new tokens, and a new registration unless the client was typed in.
    else if (isNewGrant)
      updateSecrets(key, {
        credentials: saved.clientId ? { client: secrets.credentials?.client } : undefined,
      });
    onClose();
    connect(address);
  };
  const remove = (): void => {
    // Outside the Undo step, so that Undo leaves the user signed out.
    signOut(key);
    if (useCurrentServer.getState().session?.key === key) disconnect();
    undoable(`Removed the server “${saved.name ?? addressLabel(key)}”.`, () => removeServer(key));
    onClose();
  };

  return (
    <Dialog title="Server settings" onClose={onClose}>
      <p className="exact text-muted">{addressLabel(key)}</p>
      <Form onSubmit={save} className="space-y-4">
        {isRemote && (
          <>
            {hasRandomPart(key) && (
              <Checkbox
                name="isAddressSecret"
                defaultChecked={!saved.isAddressPlain}
                note="hidden here, and left out of links and exports"
              >
                The random part of the address is a key
              </Checkbox>
            )}
            <LabelledInput
              label="Bearer token"
              hint="Leave it empty for a server that lets you sign in."
              {...SECRET_INPUT}
              name="token"
              defaultValue={secrets.token}
            />
            <HeaderRows rows={headers} onChange={setHeaders} />
            <details
              open={(saved.clientId ?? saved.scope ?? saved.resource) !== undefined}
              className="space-y-3"
            >
              <summary className="text-[13px] font-medium">OAuth client</summary>
              <LabelledInput
                label="Client ID"
                hint={`An ID registered for the redirect address ${redirectUrl()}, or the https address of a client ID metadata document. If empty, MCP Lab registers itself.`}
                name="clientId"
                defaultValue={saved.clientId}
              />
              <LabelledInput
                label="Client secret"
                {...SECRET_INPUT}
                name="clientSecret"
                defaultValue={secrets.clientSecret}
              />
              <LabelledInput
                label="Scopes"
                hint="Separated by spaces. If empty, MCP Lab asks for what the server suggests."
                name="scope"
                defaultValue={saved.scope}
              />
              <LabelledInput
                label="Resource"
                hint="A URI, or none to leave the parameter out. If empty, MCP Lab names the server."
                name="resource"
                defaultValue={saved.resource}
              />
            </details>
            <Checkbox
              name="remember"
              defaultChecked={saved.remember}
              note="otherwise they are deleted when this tab closes"
            >
              Remember secrets in this browser
            </Checkbox>
          </>
        )}
        <div className="grid gap-3 sm:grid-cols-2">
          <div className="sm:col-span-2">
            <Labelled label="Protocol">
              {(control) => (
                <select {...control} name="dialect" defaultValue={saved.dialect} className="field">
                  <option value="">Detect</option>
                  {DIALECTS.filter((dialect) => isRemote || dialect !== 'sse').map((dialect) => (
                    <option key={dialect} value={dialect}>
                      {DIALECT_NAMES[dialect]}
                    </option>
                  ))}
                </select>
              )}
            </Labelled>
          </div>
          <LabelledInput
            label="Time-out, in seconds of silence"
            name="silence"
            {...SECONDS_INPUT}
            defaultValue={(saved.silenceMs ?? LIMITS.silenceMs) / 1000}
          />
          <LabelledInput
            label="Longest time for a request, in seconds"
            name="longest"
            {...SECONDS_INPUT}
            defaultValue={(saved.longestMs ?? LIMITS.requestMs) / 1000}
          />
        </div>
        <Alert text={problem} />
        <div className="flex flex-wrap gap-2">
          <Button type="submit" tone="primary">
            Save and connect
          </Button>
          {secrets.credentials?.tokens && (
            <Button
              onClick={() => {
                signOut(key);
                onClose();
              }}
            >
              Sign out
            </Button>
          )}
          {isRemote && servers.get(key) && (
            <Button tone="quiet" className="ml-auto" onClick={remove}>
              Remove this server
            </Button>
          )}
        </div>
      </Form>
    </Dialog>
  );
}
