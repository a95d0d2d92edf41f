import { useMemo } from 'react';
import type { Case } from '@/analysis/cases/case';
import { numbered } from '@/analysis/cases/merge-cases';
import { STORED_CASE } from '@/analysis/cases/stored-case';
import { Collection, useAllStored } from '@/stores/storage';

const stored = new Collection<Case>('case', STORED_CASE);

const idOf = (serverKey: string, name: string): string => JSON.stringify([serverKey, name]);

export const findCase = (serverKey: string, name: string): Case | undefined =>
  stored.get(idOf(serverKey, name));
export const saveCase = (serverKey: string, kept: Case): void => stored.set(idOf(serverKey, kept.name), kept);
export const removeCase = (serverKey: string, name: string): void =>
  stored.set(idOf(serverKey, name), undefined);

export const freeName = (serverKey: string, name: string): string =>
  numbered(name, (other) => findCase(serverKey, other) !== undefined);

/** In order of name, so that two exports of the same cases are the same file. */
export function casesOf(serverKey: string, all = stored.all()): Case[] {
  return all
    .flatMap(([id, kept]) => (id === idOf(serverKey, kept.name) ? [kept] : []))
    .sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }));
}

export function useCases(serverKey: string): Case[] {
  const all = useAllStored(stored);
  return useMemo(() => casesOf(serverKey, all), [all, serverKey]);
}
