import type { ReactNode } from 'react';

export interface Screen {
  /** The first segment of its route. */
  path: string;
  label: string;
  order: number;
  /** Whether it works on the server in the top bar. */
  usesServer: boolean;
  element: ReactNode;
}
