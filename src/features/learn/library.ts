// The courses that this browser has: those that the site lists, and then the imported ones.
import { z } from 'zod';
import { create } from 'zustand';
import { type Course, CourseError, type CourseFiles, freeId } from '@/course/course';
import { fetchCourse, fileAt } from '@/course/fetch-course';
import { readCourse } from '@/course/read-course';
import { tooLarge, unpack } from '@/course/unpack';
import { shared } from '@/lib/async';
import { messageOf } from '@/lib/format';
import { objectOf, parseJson } from '@/lib/json';
import { LIMITS } from '@/lib/limits';
import { webUrl } from '@/mcp/address';
import { largeNames, readLarge, useLargeWrites, writeLarge } from '@/stores/large-records';
import { notify } from '@/stores/notices';
import { hrefOf } from '@/stores/route';
import { FORMAT_VERSION } from '@/stores/storage';
import { recordStep } from '@/stores/undo';
import { type Listed, loadListed } from './library/site-courses';

const KIND = 'course';

/** The files are kept as they came, so that a later version can read more out of them. */
const storedCourse = z.object({
  name: z.string(),
  url: z.string().optional(),
  files: z.record(z.string(), z.string()),
});

export interface Shelved {
  course: Course;
  /** Where an imported course came from. */
  source?: { name: string; url?: string };
}

interface Library {
  /** Missing until it has loaded. */
  courses?: Shelved[];
  /** Why courses that the site lists are missing. It names each. */
  trouble?: string;
}

export const useLibrary = create<Library>(() => ({}));

let listed: Listed = { courses: [], troubles: [] };
/** The ids of stored courses that could not be opened, and so must not be overwritten. */
const unreadable = new Set<string>();
/** Courses that this tab has read, by id, with the text that each was read from. */
const opened = new Map<string, { text: string; shelved: Shelved }>();

async function openStored(id: string): Promise<void> {
  const text = await readLarge(`${KIND}:${id}`);
  if (text === undefined) return void opened.delete(id);
  if (opened.get(id)?.text === text) return;
  const { version, data } = objectOf(parseJson(text));
  try {
    if (version !== FORMAT_VERSION) throw new Error('It has another version.');
    const { files, ...source } = storedCourse.parse(data);
    opened.set(id, {
      text,
      shelved: { source, course: { ...readCourse(files, source.name), id } },
    });
  } catch {
    unreadable.add(id);
    const why = Number(version) > FORMAT_VERSION ? 'comes from a newer version of MCP Lab' : 'is damaged';
    notify(`The stored course ${id} ${why} and could not be opened. It has been left in place.`);
  }
}

async function openAllStored(): Promise<void> {
  const ids = (await largeNames()).map((name) => name.slice(KIND.length + 1));
  await Promise.all([...new Set([...ids, ...opened.keys()])].map(openStored));
}

function publish(): Shelved[] {
  const imported = [...opened].sort(([a], [b]) => a.localeCompare(b)).map(([, { shelved }]) => shelved);
  const ours = listed.courses.map(({ plain, aside }) => (opened.has(plain.course.id) ? aside : plain));
  const courses = [...ours, ...imported];
  useLibrary.setState({ courses, trouble: listed.troubles.join(' ') || undefined });
  return courses;
}

/** Reads storage afresh, since another tab or a restored workspace may have changed it. */
export const loadLibrary = shared(async (): Promise<Shelved[]> => {
  [listed] = await Promise.all([loadListed(), openAllStored()]);
  return publish();
});

// Undo writes courses too.
useLargeWrites.subscribe(() => void openAllStored().then(publish));

const dataOf = (id: string): unknown => objectOf(parseJson(opened.get(id)?.text ?? '')).data;

/** A course replaces only an earlier import from the same place. Resolves with its id. */
async function shelve(files: CourseFiles, source: NonNullable<Shelved['source']>): Promise<string> {
  const course = readCourse(files, source.name);
  await loadLibrary();
  const id = freeId(course.id, (candidate) => {
    if (candidate === 'prompts' || unreadable.has(candidate)) return true;
    const other = opened.get(candidate)?.shelved;
    if (!other) return listed.courses.some(({ plain }) => plain.course.id === candidate);
    // Unrelated files often share a name, such as lesson.md.
    const isSameFile = other.source?.name === source.name && other.course.title === course.title;
    return other.source?.url !== source.url || (source.url === undefined && !isSameFile);
  });
  const change = { kind: KIND, id, before: dataOf(id), after: { ...source, files } };
  const text = JSON.stringify({ version: FORMAT_VERSION, data: change.after });
  opened.set(id, { text, shelved: { source, course: { ...course, id } } });
  await writeLarge(`${KIND}:${id}`, text);
  // A hosted course follows its host, at every visit.
  if (source.url === undefined) recordStep(`Replaced the course “${course.title}”.`, [change]);
  publish();
  return id;
}

export async function importFile(file: File): Promise<string> {
  if (file.size > LIMITS.importBytes) throw tooLarge(file.name);
  return shelve(unpack(file.name, new Uint8Array(await file.arrayBuffer())), { name: file.name });
}

export async function importUrl(address: string): Promise<string> {
  const url = webUrl(address.trim());
  if (!url)
    throw new CourseError(address, undefined, 'The address of a course starts with https:// or http://.');
  const { href } = fileAt(url);
  try {
    const { files, name } = await fetchCourse(url);
    return await shelve(files, { name, url: href });
  } catch (error) {
    const kept = (await loadLibrary()).find(({ source }) => source?.url === href);
    if (!kept) throw error;
    notify(`This is the copy from your last visit. ${messageOf(error)}`);
    return kept.course.id;
  }
}

/** Progress stays, and is there again if the course is. */
export async function removeCourse({ id, title }: Course): Promise<void> {
  const before = dataOf(id);
  await writeLarge(`${KIND}:${id}`, undefined);
  opened.delete(id);
  recordStep(`Removed the course “${title}”.`, [{ kind: KIND, id, before }]);
  publish();
}

export const lessonHref = (course: Course, lesson: { id: string }): string =>
  hrefOf(['learn', course.id, lesson.id]);

export async function listLessons(): Promise<{ title: string; href: string }[]> {
  return (await loadLibrary()).flatMap(({ course }) =>
    course.lessons.map((lesson) => ({ title: lesson.title, href: lessonHref(course, lesson) })),
  );
}
