import { type UnzipFileInfo, unzipSync } from 'fflate';
import { CP437 } from 'iconv-tiny';
import { CourseError } from '../course';
import { normalizePath } from './paths';

/** A zip or a folder, of which only what the course uses is ever read. */
export interface Archive {
  /** In bytes, by path. */
  sizes: Map<string, number>;
  read: (paths: string[]) => Map<string, Uint8Array>;
}

/** For a name that is not marked as UTF-8. The zip format says code page 437, but macOS writes UTF-8 unmarked. */
export function filenameDecoder(bytes: Uint8Array): string {
  const name = new TextDecoder().decode(bytes);
  return name.includes('\uFFFD') ? CP437.create().decode(bytes) : name;
}

export function openZip(name: string, bytes: Uint8Array): Archive {
  const unzip = (filter: (entry: UnzipFileInfo) => boolean): Record<string, Uint8Array> => {
    try {
      return unzipSync(bytes, { filter, filenameDecoder });
    } catch {
      throw new CourseError(name, undefined, 'This zip is damaged or has a password. Make it again.');
    }
  };
  const entries = new Map<string, UnzipFileInfo & { at: number }>();
  let count = 0;
  unzip((entry) => {
    entries.set(normalizePath(entry.name), { ...entry, at: count++ });
    return false;
  });
  return {
    // An entry that lies about its size is cut off at that size.
    sizes: new Map(Array.from(entries, ([path, entry]) => [path, Math.max(entry.originalSize, entry.size)])),
    read(paths) {
      // By index, since a zip can have one name many times.
      const wanted = new Set(paths.map((path) => entries.get(path)?.at));
      let at = 0;
      const found = Object.entries(unzip(() => wanted.has(at++)));
      return new Map(found.map(([entry, contents]) => [normalizePath(entry), contents]));
    },
  };
}
