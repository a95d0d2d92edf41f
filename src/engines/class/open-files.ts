// Gets the reports out of what a teacher drops: single files, or the zip that a school's portal hands back.
import { type UnzipFileFilter, type UnzipFileInfo, type Unzipped, unzipSync } from 'fflate';
import { orElse } from '@/core/util/async';
import { formatBytes, messageOf } from '@/core/util/format';
import { LIMITS } from '@/core/util/limits';
import { decodeText } from '@/core/util/text-file';
import { filenameDecoder } from '@/engines/course/files/archive';
import { type Reading, readReport, TOO_LARGE } from './report-file';

export type Opened = Reading & {
  /** For messages. */
  file: string;
  /** Its path in the zip, if it came in one. */
  entry?: string;
};

const ZIP_TOO_LARGE = `It contains over ${formatBytes(LIMITS.reportZipBytes)}, the limit for a zip of reports. Add them in several parts.`;
const DAMAGED_ZIP = 'The zip is damaged or has a password. Unpack it, and add the files.';
/** A zip's folders, its hidden files, and what an operating system adds to it. */
const IGNORED_ENTRY = /(^|[/\\])(\.[^./\\]|__MACOSX[/\\]|(thumbs\.db|desktop\.ini)$)|[/\\]$/i;

const isZip = (head: Uint8Array): boolean => String.fromCharCode(...head.subarray(0, 4)) === 'PK\x03\x04';

function read(file: string, bytes: Uint8Array): Opened {
  if (isZip(bytes)) return { file, problem: 'It is a zip inside a zip. Unpack the outer one first.' };
  try {
    return { file, ...readReport(decodeText(bytes)) };
  } catch (error) {
    return { file, problem: messageOf(error) };
  }
}

const sizeOf = ({ size, originalSize }: UnzipFileInfo): number => Math.max(size, originalSize);

function unzip(bytes: Uint8Array, filter: UnzipFileFilter): Unzipped | undefined {
  try {
    return unzipSync(bytes, { filter, filenameDecoder });
  } catch {
    return undefined;
  }
}

function readZip(zipName: string, bytes: Uint8Array): Opened[] {
  // Before anything is inflated. An entry that lies about its size is cut off at that size.
  const sizes = new Map<string, number>();
  let total = 0;
  const isListed = unzip(bytes, (entry) => {
    if (!IGNORED_ENTRY.test(entry.name)) sizes.set(entry.name, sizeOf(entry));
    if (sizeOf(entry) <= LIMITS.reportBytes) total += sizeOf(entry);
    return false;
  });
  if (!isListed) return [{ file: zipName, problem: DAMAGED_ZIP }];
  if (total > LIMITS.reportZipBytes) return [{ file: zipName, problem: ZIP_TOO_LARGE }];
  if (sizes.size === 0) return [{ file: zipName, problem: 'The zip contains no files.' }];

  const fits: UnzipFileFilter = (entry) => sizes.has(entry.name) && sizeOf(entry) <= LIMITS.reportBytes;
  const all = unzip(bytes, fits);
  const readEntry = (name: string, size: number): Opened => {
    const file = `${name} (in ${zipName})`;
    if (size > LIMITS.reportBytes) return { file, problem: TOO_LARGE };
    // One damaged entry fails the whole, and then each is tried by itself.
    const contents = (all ?? unzip(bytes, (entry) => entry.name === name && fits(entry)))?.[name];
    return contents ? read(file, contents) : { file, problem: DAMAGED_ZIP };
  };
  return Array.from(sizes, ([entry, size]) => ({ ...readEntry(entry, size), entry }));
}

async function open(dropped: File): Promise<Opened[]> {
  const { name: file, size } = dropped;
  const mayBeZip = /\.zip$/i.test(file);
  if (size > (mayBeZip ? LIMITS.reportZipBytes : LIMITS.reportBytes))
    return [{ file, problem: mayBeZip ? ZIP_TOO_LARGE : TOO_LARGE }];
  const bytes = await orElse(async () => new Uint8Array(await dropped.arrayBuffer()), undefined);
  if (!bytes) return [{ file, problem: 'It could not be read. If it is a folder, drop the files in it.' }];
  return mayBeZip || isZip(bytes) ? readZip(file, bytes) : [read(file, bytes)];
}

/** Never rejects: each file gives its report, or its problem. */
export const openFiles = async (files: File[]): Promise<Opened[]> =>
  (await Promise.all(files.map(open))).flat();
