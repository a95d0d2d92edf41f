import { formatBytes, formatCount } from '@/lib/format';
import { type Course, CourseError, type CourseFiles, freeId, slugOf } from './course';
import { idOfFile, readLesson, requirePlainEnough, takeTitle } from './read-lesson';
import { readYaml, splitFrontMatter } from './read-yaml';
import { courseFrontMatter } from './schemas';

export const INDEX_FILE = 'course.md';
/** Markdown is parsed on the page's own thread, and a lesson is drawn whole. */
const COURSE_LIMITS = { lessons: 200, fileBytes: 256 * 1024 };

export const isMarkdown = (path: string): boolean => /\.(md|markdown|mdx)$/i.test(path);
export const isIndex = (path: string): boolean => path.toLowerCase() === INDEX_FILE;

/** Drops a byte-order mark, and gives every line the same ending. */
export function decodeFile(path: string, bytes: Uint8Array): string {
  if (bytes.length > COURSE_LIMITS.fileBytes) {
    const limit = formatBytes(COURSE_LIMITS.fileBytes);
    throw new CourseError(path, undefined, `It is over ${limit}, the limit for one lesson. Split it up.`);
  }
  const text = new TextDecoder().decode(bytes).replace(/\r\n?/g, '\n');
  const lines = text.split('\n');
  const damaged = lines.findIndex((line) => line.includes('\uFFFD') || line.includes('\0'));
  if (damaged >= 0) throw new CourseError(path, damaged + 1, 'This is not UTF-8 text. Save it as UTF-8.');
  return text;
}

export interface Index {
  id?: string;
  title?: string;
  introduction: string;
  /** In the order of the course, each with the line that names it. */
  lessons?: { path: string; line: number }[];
}

function requireFewEnough(count: number, file: string): void {
  if (count <= COURSE_LIMITS.lessons) return;
  const cause = `It has ${formatCount(count)} lessons, and the limit for one course is ${COURSE_LIMITS.lessons}.`;
  throw new CourseError(file, undefined, cause);
}

export function readIndex(text: string): Index {
  const { frontMatter, body } = splitFrontMatter(text);
  requirePlainEnough(INDEX_FILE, body);
  const about = readYaml(frontMatter, courseFrontMatter, INDEX_FILE, 1);
  const { title, markdown } = takeTitle(body);
  requireFewEnough(about?.lessons?.length ?? 0, INDEX_FILE);
  const lessons = about?.lessons?.map((listed) => {
    const line = text.slice(0, Math.max(0, text.indexOf(listed))).split('\n').length;
    const path = listed.replaceAll('\\', '/').replace(/^\.\//, '');
    if (/^\/|:|(^|\/)\.\.(\/|$)/.test(path))
      throw new CourseError(INDEX_FILE, line, `${listed} is outside the course's folder.`);
    return { path, line };
  });
  return { id: about?.id, title: title ?? about?.title, introduction: markdown.trim(), lessons };
}

function lessonPaths(paths: string[], index: Index | undefined): string[] {
  const same = (a: string, b: string): boolean => a.localeCompare(b, 'en', { sensitivity: 'accent' }) === 0;
  if (index?.lessons)
    return index.lessons.map(({ path, line }) => {
      const found = paths.find((other) => other === path) ?? paths.find((other) => same(other, path));
      if (found !== undefined) return found;
      const cause = `The lesson ${path} is missing. Import the course's whole folder, as a zip.`;
      throw new CourseError(INDEX_FILE, line, cause);
    });
  const lessons = paths.filter((path) => !isIndex(path) && !same(path, 'readme.md'));
  return (lessons.length > 0 ? lessons : paths).sort((a, b) => a.localeCompare(b, 'en', { numeric: true }));
}

/** `name` is that of the file or folder that the course came in. Throws a CourseError. */
export function readCourse(files: CourseFiles, name: string): Course {
  const paths = Object.keys(files);
  const indexText = files[paths.find(isIndex) ?? INDEX_FILE];
  const index = indexText === undefined ? undefined : readIndex(indexText);
  const ordered = lessonPaths(paths, index);
  if (ordered.length === 0) throw new CourseError(name, undefined, 'It holds no Markdown (.md) file.');
  requireFewEnough(ordered.length, name);

  const ids = new Set<string>();
  const lessons = ordered.map((path) => {
    const lesson = readLesson(path, files[path] ?? '');
    const id = freeId(lesson.id, (other) => ids.has(other));
    ids.add(id);
    return { ...lesson, id };
  });
  const only = lessons.length === 1 ? lessons[0] : undefined;
  return {
    id: slugOf(index?.id ?? index?.title ?? '') || (only?.id ?? idOfFile(name)),
    title: index?.title ?? only?.title ?? name.replace(/\.zip$/i, ''),
    introduction: ordered.some(isIndex) ? '' : (index?.introduction ?? ''),
    lessons,
  };
}
