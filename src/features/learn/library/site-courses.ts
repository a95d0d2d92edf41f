// The courses that the site lists in its index: the built-in ones, and the host's own.
import { type Course, freeId } from '@/course/course';
import { fetchCourse, fetchText } from '@/course/fetch-course';
import { HOST_INDEX, readHostIndex } from '@/course/host-index';
import { siteReader } from '@/course/worker/course-reader';
import { messageOf } from '@/lib/format';
import { fetchOrRecall } from '../offline/saved-courses';
import { withKeptWork } from './kept-work';

export interface Listed {
  /** `aside` is the course under another id, for when an imported course has its own. */
  courses: { plain: { course: Course }; aside: { course: Course } }[];
  troubles: string[];
}

/** No imported course can have this id, which has a dot. The first release kept its one course under the plain id. */
const workIdOf = (id: string): string => (id === 'prompts' ? id : `${id}.site`);

let known: Listed | undefined;

async function openEntry(entry: string, index: URL): Promise<Course | string> {
  try {
    const { files, name } = await fetchOrRecall(new URL(entry, index), (url) =>
      fetchCourse(url, { reader: siteReader }),
    );
    return await siteReader.readCourse(files, name);
  } catch (error) {
    return `The course ${entry}: ${messageOf(error)}`;
  }
}

export async function loadListed({ isAfresh = false } = {}): Promise<Listed> {
  if (!isAfresh && known?.troubles.length === 0) return known;
  const index = new URL(HOST_INDEX, location.href);
  const outcomes = await fetchOrRecall(index, fetchText)
    .then((text) => Promise.all(readHostIndex(text).map((entry) => openEntry(entry, index))))
    .catch((error: unknown) => [messageOf(error)]);
  const listed: Listed = { courses: [], troubles: [] };
  for (const outcome of outcomes) {
    if (typeof outcome === 'string') listed.troubles.push(outcome);
    else {
      const id = freeId(outcome.id, (other) => listed.courses.some(({ plain }) => plain.course.id === other));
      const course = withKeptWork({ ...outcome, id, workId: workIdOf(id) });
      listed.courses.push({
        plain: { course },
        aside: { course: { ...course, id: `${id}.site` } },
      });
    }
  }
  return (known = listed);
}
