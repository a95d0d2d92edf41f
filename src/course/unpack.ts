// Gets a course's files out of what a teacher hands over: one Markdown file, or a zip.
import { type UnzipFileInfo, unzipSync } from 'fflate';
import { formatBytes } from '@/lib/format';
import { LIMITS } from '@/lib/limits';
import { CourseError, type CourseFiles } from './course';
import { decodeFile, isIndex, isMarkdown } from './read-course';

export function tooLarge(name: string): CourseError {
  const limit = formatBytes(LIMITS.importBytes);
  return new CourseError(
    name,
    undefined,
    `It is over ${limit}, the limit for an import. Split the course up.`,
  );
}

const segmentsOf = (path: string): string[] => path.split(/[/\\]/).filter((part) => part !== '.');
const isLitter = (part: string): boolean => /^(\.|__MACOSX$|node_modules$)/.test(part);

/** The folder of the topmost course.md, or else the one that holds every file. */
function rootOf(paths: string[][]): string[] {
  const [index] = paths.filter((path) => isIndex(path.at(-1) ?? '')).sort((a, b) => a.length - b.length);
  const root = (index ?? paths[0] ?? []).slice(0, -1);
  if (index) return root;
  while (!paths.every((path) => isWithin(root, path))) root.pop();
  return root;
}

const isWithin = (folder: string[], path: string[]): boolean => folder.every((part, at) => path[at] === part);

function unzipMarkdown(name: string, bytes: Uint8Array): Record<string, Uint8Array> {
  let size = 0;
  // Before anything is inflated. An entry that lies about its size is cut off at that size.
  const filter = (entry: UnzipFileInfo): boolean => {
    if (!isMarkdown(entry.name) || segmentsOf(entry.name).some(isLitter)) return false;
    size += Math.max(entry.originalSize, entry.size);
    if (size > LIMITS.importBytes) throw tooLarge(name);
    return true;
  };
  try {
    return unzipSync(bytes, { filter });
  } catch (error) {
    if (error instanceof CourseError) throw error;
    throw new CourseError(name, undefined, 'This zip is damaged or has a password. Make it again.');
  }
}

export function unpack(name: string, bytes: Uint8Array): CourseFiles {
  const isZip = /\.zip$/i.test(name) || String.fromCharCode(...bytes.subarray(0, 4)) === 'PK\x03\x04';
  if (!isZip) {
    if (!isMarkdown(name) && /\.(?!txt$)[a-z]{2,5}$/i.test(name))
      throw new CourseError(name, undefined, 'A course is a Markdown (.md) file, or a zip of them.');
    return { [name]: decodeFile(name, bytes) };
  }
  const entries = Object.entries(unzipMarkdown(name, bytes));
  const root = rootOf(entries.map(([path]) => segmentsOf(path)));
  return Object.fromEntries(
    entries
      .filter(([path]) => isWithin(root, segmentsOf(path)))
      .map(([path, contents]) => {
        const inner = segmentsOf(path).slice(root.length).join('/');
        return [inner, decodeFile(inner, contents)];
      }),
  );
}
