import { z } from 'zod';
import type { ItemKind } from '@/mcp/items';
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
