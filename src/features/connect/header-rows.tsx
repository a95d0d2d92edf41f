import { Plus, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Header } from '@/mcp/protocol';
import type { Secrets } from '@/stores/servers/servers';
import { Button, IconButton } from '@/ui/button';
import { Note } from '@/ui/note';
import { headerWarning } from '@/config/header-faults';

export interface HeaderRow {
  name: string;
  value: string;
  isSecret: boolean;
}

export const rowsOf = ({ headers = [], plainHeaders = [] }: Secrets): HeaderRow[] =>
  headers.map(([name, value]) => ({ name, value, isSecret: !plainHeaders.includes(name) }));

export function storedHeaders(rows: HeaderRow[]): { headers: Header[]; plainHeaders: string[] } {
  const kept = rows
    .map((row) => ({ ...row, name: row.name.trim(), value: row.value.trim() }))
    .filter(({ name, value }) => name || value);
  const secretNames = new Set(kept.filter(({ isSecret }) => isSecret).map(({ name }) => name));
  return {
    headers: kept.map(({ name, value }) => [name, value]),
    plainHeaders: kept.map(({ name }) => name).filter((name) => !secretNames.has(name)),
  };
}

export function HeaderRows({
  rows,
  onChange,
}: {
  rows: HeaderRow[];
  onChange: (rows: HeaderRow[]) => void;
}): ReactNode {
  const warning = rows.map(({ name }) => headerWarning(name)).find(Boolean);
  return (
    <fieldset className="min-w-0 space-y-1.5">
      <legend className="text-[13px] font-medium">Headers</legend>
      {rows.map((row, index) => {
        const edit = (change: Partial<HeaderRow>): void => onChange(rows.with(index, { ...row, ...change }));
        return (
          <div key={index} className="flex items-center gap-1.5">
            <input
              aria-label="Header name"
              placeholder="X-Api-Key"
              value={row.name}
              onChange={({ target }) => edit({ name: target.value })}
              className="field font-mono"
            />
            <input
              type={row.isSecret ? 'password' : 'text'}
              autoComplete="off"
              aria-label="Header value"
              placeholder="Value"
              value={row.value}
              onChange={({ target }) => edit({ value: target.value })}
              className="field font-mono"
            />
            <label className="flex shrink-0 items-center gap-1 text-xs">
              <input
                type="checkbox"
                checked={row.isSecret}
                onChange={({ target }) => edit({ isSecret: target.checked })}
                className="size-4"
              />
              Secret
            </label>
            <IconButton
              icon={Trash2}
              label="Remove the header"
              onClick={() => onChange(rows.toSpliced(index, 1))}
            />
          </div>
        );
      })}
      {warning && <Note>{warning}</Note>}
      <Button small icon={Plus} onClick={() => onChange([...rows, { name: '', value: '', isSecret: true }])}>
        Add a header
      </Button>
    </fieldset>
  );
}
