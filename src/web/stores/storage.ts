// What the page keeps. Each record has a key of its own and is written at once, so a reload loses
// nothing and two tabs do not overwrite each other. docs/reference/formats.md describes the format.
import type { StandardSchemaV1 } from '@standard-schema/spec';
import { useSyncExternalStore } from 'react';
import * as v from 'valibot';
import { objectOf, parseJson } from '@/core/json/json';
import { throttled } from '@/core/util/async';
import { notify } from './notices';
import { type Kind, KINDS, rulesOf } from './record-kinds';

export const STORAGE_PREFIX = 'mcp-lab:';
export const KEPT_ASIDE_PREFIX = 'mcp-lab-kept:';
export const FORMAT_VERSION = 1;

const OTHER_TAB_MS = 100;

type Area = 'localStorage' | 'sessionStorage';

const NOT_SAVED =
  'This browser’s storage is full or blocked. You can go on working, but changes will be lost when this tab closes. To keep them, press Your work, then Export.';

/** By key, the records that storage would not take, so that an export has them. Undefined for a removal. */
export const unsaved = new Map<string, string | undefined>();

export const recordText = (data: unknown): string => JSON.stringify({ version: FORMAT_VERSION, data });

/** One of zod's, or of Valibot's for a record that the first load reads. */
type Schema<T = unknown> = StandardSchemaV1<unknown, T>;

/** Undefined if the data does not fit the schema. */
export function parseRecord<T>(schema: Schema<T>, data: unknown): T | undefined {
  const result = schema['~standard'].validate(data);
  return result instanceof Promise || result.issues ? undefined : result.value;
}

function keepAside(area: Area, key: string, text: string, isNewer: boolean): void {
  let copyKey = KEPT_ASIDE_PREFIX + key;
  while (![null, text].includes(window[area].getItem(copyKey))) copyKey += '+';
  window[area].setItem(copyKey, text);
  // A newer version must still find its data.
  if (!isNewer) window[area].removeItem(key);
  notify(
    `Some stored work ${isNewer ? 'comes from a newer version of MCP Lab' : 'is damaged'} and could not be opened. It has been saved separately, and Export, under Your work, includes it.`,
  );
}

/** By kind. A feature that has not loaded has none here yet. */
const collections = new Map<Kind, Collection<unknown>>();

/** One record, before and after it was set. Undefined is no record. */
export interface Change {
  kind: string;
  id: string;
  before?: unknown;
  after?: unknown;
}

let isErased = false;

/** After an erase, work that is still running must not store anything before the page reloads. */
export const stopStoring = (): void => void (isErased = true);

let journal: Change[] | undefined;

/** Does the work, which must be synchronous, and lists every record that it set. */
export function changesBy(work: () => void): Change[] {
  const changes: Change[] = [];
  journal = changes;
  try {
    work();
  } finally {
    journal = undefined;
  }
  return changes;
}

/** Records of one kind, by id. Values are cached, so each keeps its identity until it changes. */
export class Collection<T> {
  private readonly prefix: string;
  private readonly area: Area;
  private readonly cache = new Map<string, T | undefined>();
  private readonly listeners = new Set<(isFromOtherTab: boolean) => void>();
  /** Records that could be neither opened nor copied aside, and so must not be overwritten. */
  private readonly readOnlyIds = new Set<string>();
  private listed?: [id: string, value: T][];
  private changes = 0;

  constructor(
    readonly kind: Kind,
    private readonly schema: Schema<T>,
  ) {
    const { area = 'localStorage' } = rulesOf(kind);
    if (area === 'indexedDB') throw new Error(`Records of the kind ${kind} are in IndexedDB.`);
    this.area = area;
    this.prefix = `${STORAGE_PREFIX}${kind}:`;
    collections.set(kind, this);
    addEventListener('storage', ({ key }) => {
      if (key === null) this.cache.clear();
      else if (key.startsWith(this.prefix)) this.cache.delete(key.slice(this.prefix.length));
      else return;
      this.changed(true);
    });
  }

  get(id: string): T | undefined {
    if (!this.cache.has(id)) this.cache.set(id, this.read(id));
    return this.cache.get(id);
  }

  /** Undefined removes the record. */
  set(id: string, value: T | undefined): void {
    if (isErased) return;
    // Reading first keeps aside whatever is there and cannot be opened.
    const before = this.get(id);
    journal?.push({ kind: this.kind, id, before, after: value });
    this.cache.set(id, value);
    const key = this.prefix + id;
    const text = value === undefined ? undefined : recordText(value);
    unsaved.set(key, text);
    try {
      if (this.readOnlyIds.has(id))
        throw new Error('It would overwrite data that could not be saved separately.');
      if (text === undefined) window[this.area].removeItem(key);
      else window[this.area].setItem(key, text);
      unsaved.delete(key);
    } catch {
      notify(NOT_SAVED);
    }
    this.changed();
  }

  /** Stores a new record if there is room, and otherwise does nothing and warns of nothing. */
  addIfRoom(id: string, value: T): boolean {
    if (isErased) return false;
    try {
      window[this.area].setItem(this.prefix + id, recordText(value));
    } catch {
      return false;
    }
    this.cache.set(id, value);
    this.changed();
    return true;
  }

  readonly all = (): [id: string, value: T][] =>
    (this.listed ??= [...new Set([...this.storedIds(), ...this.cache.keys()])].flatMap(
      (id): [string, T][] => {
        const value = this.get(id);
        return value === undefined ? [] : [[id, value]];
      },
    ));

  readonly countChanges = (): number => this.changes;

  readonly subscribe = (listener: (isFromOtherTab: boolean) => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  /** An import in another tab comes as one event for each record, and a list is not drawn again for each. */
  readonly subscribeToList = (redraw: () => void): (() => void) => {
    const redrawSoon = throttled(redraw, OTHER_TAB_MS);
    return this.subscribe((isFromOtherTab) => (isFromOtherTab ? redrawSoon() : redraw()));
  };

  private changed(isFromOtherTab = false): void {
    this.listed = undefined;
    this.changes++;
    for (const listener of this.listeners) listener(isFromOtherTab);
  }

  private storedIds(): string[] {
    try {
      return Object.keys(window[this.area])
        .filter((key) => key.startsWith(this.prefix))
        .map((key) => key.slice(this.prefix.length));
    } catch {
      return [];
    }
  }

  private read(id: string): T | undefined {
    try {
      const text = window[this.area].getItem(this.prefix + id);
      if (text === null) return undefined;
      const { version, data } = objectOf(parseJson(text));
      const parsed = version === FORMAT_VERSION ? parseRecord(this.schema, data) : undefined;
      if (parsed !== undefined) return parsed;
      keepAside(this.area, this.prefix + id, text, typeof version === 'number' && version > FORMAT_VERSION);
    } catch {
      this.readOnlyIds.add(id);
      notify(NOT_SAVED);
    }
    return undefined;
  }
}

type Values = {
  [K in Kind as (typeof KINDS)[K] extends { schema: Schema } ? K : never]: (typeof KINDS)[K] extends {
    schema: Schema<infer T>;
  }
    ? T
    : never;
};
const WITH_SCHEMA: { [K in keyof Values]: { schema: Schema<Values[K]> } } = KINDS;

/** For a kind whose schema is in the table. Call it once for each kind. */
export const createCollection = <K extends keyof Values>(kind: K): Collection<Values[K]> =>
  new Collection(kind, WITH_SCHEMA[kind].schema);

/** For code that handles records of any kind, whether or not their feature has loaded. */
export const anyCollection = (kind: Kind): Collection<unknown> =>
  collections.get(kind) ?? new Collection(kind, rulesOf(kind).schema ?? v.unknown());

export function useStored<T>(collection: Collection<T>, id: string): T | undefined {
  return useSyncExternalStore(collection.subscribe, () => collection.get(id));
}

export function useAllStored<T>(collection: Collection<T>): [id: string, value: T][] {
  // React takes a snapshot after each write. Building the list each time would make an import quadratic.
  useSyncExternalStore(collection.subscribeToList, collection.countChanges);
  return collection.all();
}
