import { onDemand } from '@/ui/on-demand';
import type { Screen } from '../screen';

const Playground = onDemand('The playground', () => import('@/features/playground/playground-screen'));

export default {
  path: 'playground',
  label: 'Playground',
  order: 3,
  usesServer: false,
  element: <Playground />,
} satisfies Screen;
