import { useMemo } from 'react';
import { z } from 'zod';
import { type Arguments, type Case, isArguments } from '@/analysis/cases/case';
import { Collection, useAllStored } from '@/stores/storage';

const optional = z.string().optional();

const stored = new Collection<Case>(
  'case',
  z.object({
    name: z.string(),
    prompt: z.string(),
    arguments: z.custom<Arguments>(isArguments),
    messages: z.array(
      z.object({ role: optional, type: z.string(), uri: optional, mimeType: optional, text: z.string() }),
    ),
    error: z.number().optional(),
  }),
);

const idOf = (serverKey: string, name: string): string => JSON.stringify([serverKey, name]);

export const findCase = (serverKey: string, name: string): Case | undefined =>
  stored.get(idOf(serverKey, name));
export const saveCase = (serverKey: string, kept: Case): void => stored.set(idOf(serverKey, kept.name), kept);
export const removeCase = (serverKey: string, name: string): void =>
  stored.set(idOf(serverKey, name), undefined);

/** The name itself, or with the first number that no case of this server has. */
export function freeName(serverKey: string, name: string): string {
  let free = name;
  for (let number = 2; findCase(serverKey, free); number++) free = `${name} ${number}`;
  return free;
}

/** In order of name, so that two exports of the same cases are the same file. */
export function useCases(serverKey: string): Case[] {
  const all = useAllStored(stored);
  return useMemo(
    () =>
      all
        .flatMap(([id, kept]) => (id === idOf(serverKey, kept.name) ? [kept] : []))
        .sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true })),
    [all, serverKey],
  );
}
