import '@/lib/zod-without-eval';
import { createRoot } from 'react-dom/client';
import { followLinks } from '@/features/explore/follow-links';
import { followPageLife } from '@/stores/current-server';
import { listenForErase } from '@/stores/erase';
import { applyTheme } from '@/stores/preferences';
import '@/ui/styles.css';
import { App } from './app';

applyTheme();
listenForErase();
followPageLife();
// Before the first render, so that the handshake is on its way while React draws.
followLinks();

const root = document.getElementById('root');
if (root) createRoot(root).render(<App />);
