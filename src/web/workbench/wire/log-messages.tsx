import { type ReactNode, useState } from 'react';
import { clip } from '@/core/util/format';
import { objectOf, parseJson, stringOf } from '@/core/json/json';
import { textAt } from '@/core/json/json-spans';
import { type Exchange, LOG_LEVELS, MODERN_VERSION } from '@/core/mcp';
import { Badge } from '@/web/ui/badge';
import { TrafficList } from './traffic-list';

const LONGEST_LINE = 400;
/** An exchange keeps a log message's level as its target. */
const rankOf = (level: string | undefined): number => Math.max(0, LOG_LEVELS.indexOf(level ?? ''));

function LogLine({ entry: { text, target } }: { entry: Exchange }): ReactNode {
  const { logger, data } = objectOf(objectOf(parseJson(text)).params);
  const rank = rankOf(target);
  return (
    <>
      <Badge tone={rank >= rankOf('error') ? 'danger' : rank === rankOf('warning') ? 'warn' : 'plain'}>
        {target ?? 'no level'}
      </Badge>
      <span className="truncate font-mono text-xs">
        <span className="text-muted">{stringOf(logger)} </span>
        {clip(stringOf(data) ?? textAt(text, ['params', 'data']) ?? '', LONGEST_LINE)}
      </span>
    </>
  );
}

type Logger = 'server' | 'app';

/** An App logs to the host with the same method as a server does. */
export const isLogOf = (logger: Logger, { from, method }: Exchange): boolean =>
  from === logger && method === 'notifications/message';

export function LogMessages({ of, entries }: { of: Logger; entries: Exchange[] }): ReactNode {
  const [level, setLevel] = useState('debug');
  const lines = entries.filter((entry) => isLogOf(of, entry) && rankOf(entry.target) >= rankOf(level));
  return (
    <>
      <div className="flex flex-wrap items-center gap-2 px-3 py-1.5 text-xs">
        <label className="flex items-center gap-2 text-muted">
          Lowest level
          <select
            value={level}
            onChange={({ target }) => setLevel(target.value)}
            className="h-6 rounded bg-hover px-1 text-ink"
          >
            {LOG_LEVELS.map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        </label>
        {/* On a phone, the messages need the room. */}
        <span className={lines.length > 0 ? '@max-lg:hidden' : ''}>
          {of === 'server' ? (
            <Badge>Logging is deprecated in {MODERN_VERSION}</Badge>
          ) : (
            <span className="text-muted">An App sends these to the host. The server never sees them.</span>
          )}
        </span>
      </div>
      {lines.length === 0 ? (
        <p className="px-3 text-muted">
          The {of === 'app' ? 'App' : of} has sent no log messages at this level or above.
        </p>
      ) : (
        <TrafficList key={level} label="Log messages" entries={lines}>
          {(entry) => <LogLine entry={entry} />}
        </TrafficList>
      )}
    </>
  );
}
