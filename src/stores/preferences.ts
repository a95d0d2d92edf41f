import { useSyncExternalStore } from 'react';
import { z } from 'zod';
import { Collection } from './storage';

/** Small choices, by name: `theme` and `server`. */
export const preferences = new Collection('preference', z.string());

const systemDark = matchMedia('(prefers-color-scheme: dark)');
const isDark = (): boolean =>
  (preferences.get('theme') ?? (systemDark.matches ? 'dark' : 'light')) === 'dark';

function onThemeChange(listener: () => void): () => void {
  const unsubscribe = preferences.subscribe(listener);
  systemDark.addEventListener('change', listener);
  return () => {
    unsubscribe();
    systemDark.removeEventListener('change', listener);
  };
}

export function useIsDark(): boolean {
  return useSyncExternalStore(onThemeChange, isDark);
}

/** Choosing the system's own theme goes back to following the system. */
export function toggleTheme(): void {
  const wantsDark = !isDark();
  preferences.set('theme', wantsDark === systemDark.matches ? undefined : wantsDark ? 'dark' : 'light');
}

export function applyTheme(): void {
  const apply = (): void => void (document.documentElement.dataset.theme = isDark() ? 'dark' : 'light');
  apply();
  onThemeChange(apply);
}
