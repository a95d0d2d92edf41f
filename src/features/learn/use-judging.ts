import { useState } from 'react';
import type { Verdict } from '@/course/check/verdict';

/** With no verdict, the code is still running. */
export interface Judged {
  /** Missing where the editor's code is not what was judged. */
  code?: string;
  verdict?: Verdict;
}

export interface Judging {
  judged?: Judged;
  /** The code has changed since. */
  isStale: boolean;
  start: (code: string | undefined, judge: () => Promise<Verdict>) => void;
  forget: () => void;
}

/** The latest run's verdict. A second press while the same code runs does nothing. */
export function useJudging(current: string): Judging {
  const [judged, setJudged] = useState<Judged>();
  const run = async (pending: Judged, judge: () => Promise<Verdict>): Promise<void> => {
    if (judged && !judged.verdict && judged.code === pending.code) return;
    setJudged(pending);
    const verdict = await judge();
    setJudged((latest) => (latest === pending ? { ...pending, verdict } : latest));
  };
  return {
    judged,
    isStale: judged?.code !== undefined && judged.code !== current,
    start: (code, judge) => void run({ code }, judge),
    forget: () => setJudged(undefined),
  };
}
