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
      <ExploreScreen unconnected={<Connecting />} />
    </WithServer>
  ),
} satisfies Screen;
