import pMap from 'p-map';
import { LIMITS } from '@/lib/limits';
import { CourseError, type CourseFiles } from './course';
import { decodeFile, INDEX_FILE, isIndex, readIndex } from './read-course';
import { tooLarge, unpack } from './unpack';

const TIMEOUT_MS = 30_000;
const AT_ONCE = 8;

const UNREACHABLE =
  'It could not be fetched. Check the address, and that its host sends Access-Control-Allow-Origin. Or download the file and import it.';
const WEB_PAGE = 'This is a web page. Use the address of the file itself, such as the one behind “Raw”.';

/** `budget` is shared by the files of one course. */
async function download(url: URL, budget: { bytes: number }): Promise<Uint8Array> {
  const fail = (cause: string): CourseError => new CourseError(url.origin + url.pathname, undefined, cause);
  try {
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    const response = await fetch(url, { signal, cache: 'no-cache' });
    if (!response.ok) throw fail(`Its host answered HTTP ${response.status}. Check the address.`);
    const counted = new TransformStream<Uint8Array>({
      transform(chunk, output) {
        if ((budget.bytes -= chunk.length) >= 0) output.enqueue(chunk);
        else output.terminate();
      },
    });
    const bytes = new Uint8Array(await new Response(response.body?.pipeThrough(counted)).arrayBuffer());
    if (budget.bytes < 0) throw tooLarge(url.origin + url.pathname);
    if (/^\s*<(!doctype html|html)/i.test(new TextDecoder().decode(bytes.subarray(0, 200))))
      throw fail(WEB_PAGE);
    return bytes;
  } catch (error) {
    throw error instanceof CourseError ? error : fail(UNREACHABLE);
  }
}

export async function fetchText(url: URL): Promise<string> {
  return decodeFile(url.pathname, await download(url, { bytes: LIMITS.importBytes }));
}

/** The address of a folder stands for that of its course.md. */
export function fileAt(address: URL): URL {
  const url = new URL(address);
  if (!/\.[a-z]+$/i.test(url.pathname)) url.pathname = url.pathname.replace(/\/?$/, `/${INDEX_FILE}`);
  return url;
}

/** From the address of a Markdown file, a zip, a course.md or the folder that holds one. */
export async function fetchCourse(address: URL): Promise<{ name: string; files: CourseFiles }> {
  const url = fileAt(address);
  // As the value of a query, since that decodes a stray % without throwing.
  const path = new URLSearchParams(`=${url.pathname.replace(/[+&]/g, encodeURIComponent)}`).get('') ?? '';
  const [name = '', folder] = path.split('/').reverse();
  const budget = { bytes: LIMITS.importBytes };
  const files = unpack(name, await download(url, budget));
  if (!isIndex(name)) return { name, files };

  const { lessons } = readIndex(files[name] ?? '');
  if (!lessons)
    throw new CourseError(name, 1, 'A hosted course names its files under "lessons" in its front matter.');
  const fetchLesson = async ({ path: file }: { path: string }): Promise<[string, string]> => {
    const lessonUrl = new URL(file.split('/').map(encodeURIComponent).join('/'), url);
    return [file, decodeFile(file, await download(lessonUrl, budget))];
  };
  const fetched = await pMap(lessons, fetchLesson, { concurrency: AT_ONCE });
  return { name: folder || url.hostname, files: { ...files, ...Object.fromEntries(fetched) } };
}
