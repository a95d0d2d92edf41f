import type { Run } from '@/stores/runs';

export const timeOf = (run: Run): string => new Date(run.startedAt).toLocaleTimeString();
