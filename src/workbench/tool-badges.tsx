import type { ReactNode } from 'react';
import type { Tool } from '@/mcp/primitives/items';
import { Badge, type Tone } from '@/ui/badge';

const BADGES: [hint: string, value: boolean, label: string, tone: Tone][] = [
  ['readOnlyHint', true, 'read-only', 'ok'],
  ['readOnlyHint', false, 'makes changes', 'warn'],
  ['destructiveHint', true, 'destructive', 'danger'],
  ['destructiveHint', false, 'only adds', 'plain'],
  ['idempotentHint', true, 'idempotent', 'plain'],
  ['idempotentHint', false, 'not idempotent', 'plain'],
  ['openWorldHint', true, 'open world', 'plain'],
  ['openWorldHint', false, 'closed world', 'plain'],
];

/** These mean nothing for a tool that is read-only. */
const ABOUT_CHANGES = ['destructiveHint', 'idempotentHint'];

export function ToolBadges({ tool }: { tool: Tool }): ReactNode {
  return (
    <div className="flex flex-wrap gap-1.5 pt-1 empty:hidden">
      {BADGES.filter(
        ([hint, value]) =>
          tool.annotations[hint] === value &&
          !(tool.annotations.readOnlyHint === true && ABOUT_CHANGES.includes(hint)),
      ).map(([hint, value, label, tone]) => (
        <Badge key={hint} tone={tone} title={`${hint}: ${value}. This is the server’s own claim.`}>
          {label}
        </Badge>
      ))}
    </div>
  );
}
