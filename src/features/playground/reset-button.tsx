import { RotateCcw, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { z } from 'zod';
import { Collection, useStored } from '@/stores/storage';
import { IconButton } from '@/ui/button';
import type { Starter } from './starters';

/** The code that the last reset took away, by starter. */
const resetCode = new Collection('playground-reset', z.string());

interface ResetButtonProps {
  starter: Starter;
  code: string;
  onChange: (code: string) => void;
}

/** Goes back to the starter, and from there to the code that it replaced. */
export function ResetButton({ starter, code, onChange }: ResetButtonProps): ReactNode {
  const before = useStored(resetCode, starter.id);
  const isUntouched = code === starter.code;
  if (isUntouched && before !== undefined)
    return <IconButton icon={Undo2} label="Undo the reset" onClick={() => onChange(before)} />;
  const reset = (): void => {
    resetCode.set(starter.id, code);
    onChange(starter.code);
  };
  return <IconButton icon={RotateCcw} label="Reset the code" disabled={isUntouched} onClick={reset} />;
}
