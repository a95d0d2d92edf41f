import { type ReactNode } from 'react';
import { Loading } from '../empty-state';
import { onDemand } from '../on-demand';
import type { EditorProps } from './editor-props';

const MonacoView = onDemand(
  'The editor',
  () => import('./monaco-view'),
  <Loading>Loading the editor…</Loading>,
);

/** Monaco, loaded on first use. Its size comes from `className`. */
export function CodeEditor({ className = '', ...props }: EditorProps & { className?: string }): ReactNode {
  return (
    <div className={`flex min-w-0 flex-col ${className}`}>
      <MonacoView {...props} />
    </div>
  );
}
