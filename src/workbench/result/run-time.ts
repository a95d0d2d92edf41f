import type { Run } from '@/stores/session/runs';

export const timeOf = (run: Run): string => new Date(run.startedAt).toLocaleTimeString();
