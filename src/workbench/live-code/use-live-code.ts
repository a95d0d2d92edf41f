import { useEffect, useEffectEvent, useRef } from 'react';
import { warmUp } from '@/sandbox/sandbox';
import type { Runner } from './runner';

const TYPING_REST_MS = 400;

/**
 * Runs the code at once, and again whenever typing rests. With `waitsForRun`, the first run is left to
 * the function that this returns.
 */
export function useLiveCode(runner: Runner, code: string, waitsForRun: boolean): () => void {
  const lastRun = useRef<string>(null);
  const run = (): void => {
    lastRun.current = code;
    void runner.run(code);
  };
  const runIfChanged = useEffectEvent(() => lastRun.current !== code && run());
  useEffect(() => {
    if (lastRun.current === null && waitsForRun) return void warmUp();
    const timer = setTimeout(runIfChanged, lastRun.current === null ? 0 : TYPING_REST_MS);
    return () => clearTimeout(timer);
  }, [code, waitsForRun]);
  useEffect(() => () => runner.stop(), [runner]);
  return run;
}
