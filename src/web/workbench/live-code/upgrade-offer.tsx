import { GitCompare } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { upgradePython } from '@/engines/course/python-upgrade';
import { hasPython } from '@/web/environment/python-files';
import { Button } from '@/web/ui/button';
import { Note } from '@/web/ui/note';
import { onDemand } from '@/web/ui/on-demand';

const UpgradeDialog = onDemand('The change', () => import('./upgrade-dialog'), null);

interface UpgradeOfferProps {
  /** Python source. */
  code: string;
  /** Stores the new code. Wrap that in `undoable`, and focus the editor, since the offer goes. */
  onApply: (code: string) => void;
}

/** Offers to change code for `mcp` 1.x to 2.x. For other code, or in a build without Python, it draws nothing. */
export function UpgradeOffer({ code, onApply }: UpgradeOfferProps): ReactNode {
  const upgraded = useMemo(() => (hasPython ? upgradePython(code) : undefined), [code]);
  const [isOpen, setOpen] = useState(false);
  if (upgraded === undefined) return null;
  const apply = (): void => {
    setOpen(false);
    onApply(upgraded);
  };
  return (
    <>
      <Note className="shrink-0 rounded-none border-b">
        <div className="flex flex-wrap items-start gap-x-3 gap-y-1">
          <p className="min-w-48 flex-1">
            This code is for <code>mcp</code> 1.x or <code>fastmcp</code>, and the page runs <code>mcp</code>{' '}
            2.x.
          </p>
          <Button small icon={GitCompare} onClick={() => setOpen(true)}>
            Show the change to 2.x
          </Button>
        </div>
      </Note>
      {isOpen && (
        <UpgradeDialog code={code} upgraded={upgraded} onApply={apply} onClose={() => setOpen(false)} />
      )}
    </>
  );
}
