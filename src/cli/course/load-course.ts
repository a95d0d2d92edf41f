// Reads a course from this machine's disk.
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, join, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type Course, CourseError, type CourseFiles } from '@/course/course';
import { decodeFile, INDEX_FILE, isMarkdown, readCourse } from '@/course/read-course';
import { tooLarge, unpack } from '@/course/unpack';
import { LIMITS } from '@/lib/limits';

const BUILT_IN = fileURLToPath(new URL('../web/courses', import.meta.url));

function filesIn(folder: string): CourseFiles {
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .map((path) => path.replaceAll(sep, '/'))
    .filter((path) => isMarkdown(path) && !/(^|\/)(\.|node_modules\/)/.test(path));
  return Object.fromEntries(paths.map((path) => [path, decodeFile(path, readFileSync(join(folder, path)))]));
}

/** `path` is a Markdown file, a folder or a zip. Throws a CourseError. */
export function loadCourse(path: string): Course {
  const name = basename(resolve(path));
  const found = statSync(path, { throwIfNoEntry: false });
  if (!found) throw new Error(`${path}: There is no such file or folder. Check its path.`);
  if (found.isDirectory()) return readCourse(filesIn(path), name);
  if (found.size > LIMITS.importBytes) throw tooLarge(name);
  return readCourse(unpack(name, readFileSync(path)), name);
}

export function loadBuiltInCourse(id: string): Course {
  const ids = readdirSync(BUILT_IN).filter((folder) => existsSync(join(BUILT_IN, folder, INDEX_FILE)));
  if (ids.includes(id)) return loadCourse(join(BUILT_IN, id));
  const cause = `There is no such course. The built-in ones are ${ids.join(', ')}. For another, add --course PATH.`;
  throw new CourseError(id, undefined, cause);
}
