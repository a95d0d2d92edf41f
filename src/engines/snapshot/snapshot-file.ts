// The snapshot file. docs/reference/formats.md describes its format.
import { byteLength, clip, formatBytes } from '@/core/util/format';
import { isObject, type JsonObject, kindOf, mayHoldLongNumber, stringifyExact } from '@/core/json/json';
import { LIMITS } from '@/core/util/limits';
import { type FileFormat, readVersionedFile } from '@/core/json/versioned-file';
import { eachList, ID_FIELDS, isTooDeep, TOO_DEEP, type AnyListName, type Snapshot } from './snapshot';

export const MAKE_ONE = 'Make one with: mcp-lab snapshot --output FILE SERVER';
const FORMAT: FileFormat = { id: 'mcp-lab-snapshot', noun: 'a snapshot', latest: 1, advice: MAKE_ONE };

export const SNAPSHOT_FILE_NAME = 'mcp-lab.snapshot.json';
export const TOO_LARGE = `The snapshot is larger than ${formatBytes(LIMITS.snapshotBytes)}, the limit for one.`;

/** Throws rather than write what could not be read back. */
export function writeSnapshot({ mayBeRounded, ...lists }: Snapshot, indent = 2): string {
  const exactNumbers = (!mayBeRounded && mayHoldLongNumber(stringifyExact(lists.tools))) || undefined;
  const text = `${stringifyExact({ format: FORMAT.id, version: FORMAT.latest, exactNumbers, ...lists }, indent)}\n`;
  if (byteLength(text) > LIMITS.snapshotBytes) throw new Error(TOO_LARGE);
  return text;
}

function mistake(cause: string): never {
  throw new Error(`${cause}. Restore the file, or take the snapshot again.`);
}

function readList(file: JsonObject, list: AnyListName): JsonObject[] {
  const [items, field] = [file[list], ID_FIELDS[list]];
  if (!Array.isArray(items)) mistake(`"${list}" is ${kindOf(items)}, and must be a list`);
  const ids = new Set<string>();
  return items.map((item, index) => {
    const id = isObject(item) ? item[field] : undefined;
    if (!isObject(item) || typeof id !== 'string')
      mistake(`Item ${index + 1} of "${list}" has no "${field}"`);
    if (ids.has(id)) mistake(`"${list}" has ${clip(id, 60)} twice`);
    ids.add(id);
    return item;
  });
}

/** Throws the cause of the first mistake. */
export function readSnapshot(typed: string): Snapshot {
  const read = readVersionedFile(typed, FORMAT);
  if (read.problem !== undefined) throw new Error(read.problem);
  const { value: file } = read;
  const { server } = file;
  if (!isObject(server)) mistake(`"server" is ${kindOf(server)}, and must be an object`);
  if (isTooDeep(file)) throw new Error(TOO_DEEP);
  const isExact =
    file.exactNumbers === true || (mayHoldLongNumber(typed) && stringifyExact(file) !== JSON.stringify(file));
  return {
    mayBeRounded: !isExact,
    server,
    ...eachList((list) => readList(file, list)),
    ...(file.skills !== undefined && { skills: readList(file, 'skills') }),
  };
}
