import { AUDIT_PAGES, WithSaveCase } from '@/features/audit/entry-points';
import { Connecting } from '@/features/connect/unconnected';
import { ExploreScreen } from '@/features/explore/explore-screen';
import type { Screen } from '../screen';
import { WithServer } from '../with-server';

export default {
  path: 'explore',
  label: 'Explore',
  order: 1,
  usesServer: true,
  element: (
    <WithServer>
      <WithSaveCase>
        <ExploreScreen pages={AUDIT_PAGES} unconnected={<Connecting />} />
      </WithSaveCase>
    </WithServer>
  ),
} satisfies Screen;
