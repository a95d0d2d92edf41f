import type { ReactNode } from 'react';
import Markdown, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { webUrl } from '@/mcp/address';

/** Links open only web addresses, and an image is named, not fetched. */
export const INERT_COMPONENTS: Components = {
  a: ({ href = '', children }) =>
    webUrl(href) ? (
      <a href={href} title={href} target="_blank" rel="noreferrer" className="link">
        {children}
      </a>
    ) : (
      <span>{children}</span>
    ),
  img: ({ alt, src }) => (
    <span className="text-muted">{`[image not loaded: ${[alt, src].filter(Boolean).join(', ')}]`}</span>
  ),
};

/** HTML in the text stays text. */
export default function MarkdownViewer({ text }: { text: string }): ReactNode {
  return (
    <div className="prose">
      <Markdown remarkPlugins={[remarkGfm]} components={INERT_COMPONENTS}>
        {text}
      </Markdown>
    </div>
  );
}
