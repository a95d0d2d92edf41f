import type { ReactNode } from 'react';
import { Connecting } from '@/features/connect/unconnected';
import { ExploreScreen } from '@/features/explore/explore-screen';
import { WithServer } from './with-server';

export interface Screen {
  /** The first segment of its route. */
  path: string;
  label: string;
  /** Whether it works on the server in the top bar. */
  usesServer: boolean;
  element: ReactNode;
}

export const SCREENS: Screen[] = [
  {
    path: 'explore',
    label: 'Explore',
    usesServer: true,
    element: (
      <WithServer>
        <ExploreScreen unconnected={<Connecting />} />
      </WithServer>
    ),
  },
];
