import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { useStore } from 'zustand';
import { plural } from '@/lib/format';
import { declares } from '@/mcp/handshake';
import { expandTemplate } from '@/mcp/invoke';
import type { Resource } from '@/mcp/items';
import { setSubscribed } from '@/stores/session';
import { Note } from '@/ui/note';
import { Switch } from '@/ui/switch';
import { useSession, useStatus } from './session-context';

interface ResourceAddressProps {
  resource: Resource;
  argumentsJson: string;
  /** The server has announced a change to the URI. */
  onUpdate: (argumentsJson: string) => void;
}

/** The URI that Read will ask for, and the subscription to it. */
export function ResourceAddress({ resource, argumentsJson, onUpdate }: ResourceAddressProps): ReactNode {
  const session = useSession();
  const { server } = useStatus();
  const [trouble, setTrouble] = useState<string>();
  const uri = resource.isTemplate ? expandTemplate(resource.id, argumentsJson) : resource.id;
  const updates = useStore(session.subscriptions, (all) => all.get(uri));
  const readAgain = useEffectEvent(() => onUpdate(argumentsJson));
  useEffect(() => {
    if (updates) readAgain();
  }, [updates]);

  return (
    <div className="space-y-2">
      <p className="rounded-md bg-sunken px-2.5 py-1.5">
        <span className="eyebrow mr-2">URI</span>
        <span className="exact">{uri}</span>
      </p>
      {declares(server, 'resources', 'subscribe') && (
        <div className="flex flex-wrap items-center gap-2">
          <Switch
            label="Subscribe"
            isOn={updates !== undefined}
            onChange={(isOn) => void setSubscribed(session, uri, isOn).then(setTrouble)}
          />
          <span role="status" className="text-xs text-muted">
            {updates !== undefined && `${plural(updates, 'update')} so far. Each one is read as it comes.`}
          </span>
        </div>
      )}
      {trouble && <Note>The server refused the subscription: {trouble}</Note>}
    </div>
  );
}
