import { ExternalLink } from 'lucide-react';
import type { ReactNode } from 'react';
import { webUrl } from '@/core/mcp';
import { Note } from '@/web/ui/note';

/** A page that a server sends the user to. Its whole address is shown, and only the user opens it. */
export function PageLink({ url }: { url: string }): ReactNode {
  const page = webUrl(url);
  return (
    <>
      <p className="exact rounded-md bg-sunken p-2.5">{url}</p>
      {page ? (
        <a
          data-deliberate
          href={page.href}
          target="_blank"
          rel="noreferrer"
          className="link inline-flex items-center gap-1.5"
        >
          Open this page at {page.host} <ExternalLink size={14} aria-hidden />
        </a>
      ) : (
        <Note>This is not an http or https address, so it cannot be opened.</Note>
      )}
      {page?.hostname.includes('xn--') && (
        <Note>
          This host’s name uses letters from another script, which can imitate a site that you trust.
        </Note>
      )}
    </>
  );
}
