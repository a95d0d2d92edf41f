import { z } from 'zod';
import { create } from 'zustand';
import type { ItemKind } from '@/mcp/primitives/items';
import { Collection } from './storage';

/** Which prompt, tool or resource is meant. */
export interface Selection {
  kind: ItemKind;
  id: string;
}

export const selectionKey = ({ kind, id }: Selection): string => `${kind}:${id}`;

/** Arguments as JSON text, exactly as typed. Text keeps large integers, odd names and unfinished edits. */
export const drafts = new Collection('draft', z.string());

export const EMPTY_DRAFT = '{}';

export function draftId(serverKey: string, { kind, id }: Selection): string {
  return JSON.stringify([serverKey, kind, id]);
}

/** The last draft that was replaced as a whole, by Reset or by a link, so that the user can take it back. */
export const useReplacedDraft = create<{ id?: string; before?: string; after?: string }>(() => ({}));

export function replaceDraft(id: string, after: string | undefined): void {
  const before = drafts.get(id);
  const content = (text = EMPTY_DRAFT): string => text.replace(/\s/g, '');
  if (![content(after), EMPTY_DRAFT].includes(content(before)))
    useReplacedDraft.setState({ id, before, after }, true);
  drafts.set(id, after);
}
