import type { ReactNode } from 'react';
import { maskJsonFields, redact } from '@/lib/secrets';
import { EMPTY_DRAFT, type Selection } from '@/stores/drafts';
import { absoluteLink, exploreHref, hrefOf, navigate, selectionIn, useRoute } from '@/stores/route';
import { useSession } from '@/workbench/session-context';
import type { OnView, Page } from '@/workbench/view';
import { Workbench } from '@/workbench/workbench';

/** The workbench for the server in the top bar, with its view kept in the address. */
export function ExploreScreen({ pages, unconnected }: { pages?: Page[]; unconnected: ReactNode }): ReactNode {
  const { key, connection } = useSession();
  const params = useRoute((route) => route.params);

  const onView: OnView = ({ selection, page }, how) =>
    navigate(selection ? exploreHref(key, selection) : hrefOf(['explore'], { server: key, page }), how);
  const linkTo = (selection: Selection, json: string): string => {
    return absoluteLink(
      exploreHref(
        key,
        selection,
        json === EMPTY_DRAFT ? undefined : redact(maskJsonFields(json), connection.wire.secrets),
      ),
    );
  };

  return (
    <Workbench
      view={{ selection: selectionIn(params), page: params.get('page') ?? undefined }}
      onView={onView}
      pages={pages}
      unconnected={unconnected}
      linkTo={linkTo}
    />
  );
}
