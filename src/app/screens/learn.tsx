import { onDemand } from '@/ui/on-demand';
import type { Screen } from '../screen';

const Learn = onDemand('The course', () => import('@/features/learn/learn-screen'));

export default {
  path: 'learn',
  label: 'Learn',
  order: 2,
  usesServer: false,
  element: <Learn />,
} satisfies Screen;
