import type { ReactNode } from 'react';
import { EMPTY_DRAFT } from '@/stores/drafts';
import { notify } from '@/stores/notices';
import { absoluteLink, exploreHref, hrefOf, navigate, selectionIn, useRoute } from '@/stores/route';
import { useSession } from '@/workbench/session-context';
import type { LinkTo, OnView, Page } from '@/workbench/view';
import { Workbench } from '@/workbench/workbench';
import { withoutCredentials } from './link-arguments';

/** The workbench for the server in the top bar, with its view kept in the address. */
export function ExploreScreen({ pages, unconnected }: { pages?: Page[]; unconnected: ReactNode }): ReactNode {
  const { key, connection } = useSession();
  const params = useRoute((route) => route.params);

  const onView: OnView = ({ selection, page }, how) =>
    navigate(selection ? exploreHref(key, selection) : hrefOf(['explore'], { server: key, page }), how);
  const linkTo: LinkTo = (selection, text) => {
    const { json, leftOut } = withoutCredentials(text, connection.wire.secrets);
    if (leftOut.length > 0)
      notify(
        `The link leaves out ${leftOut.join(', ')}: a link must not carry what looks like a credential.`,
      );
    return absoluteLink(exploreHref(key, selection, json === EMPTY_DRAFT ? undefined : json));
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
