import {
  accessSync,
  chmodSync,
  constants,
  createReadStream,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { buffer } from 'node:stream/consumers';
import type { Case, Expectation } from '@/analysis/cases/case';
import { readCasesFile, TOO_LARGE, updateCasesFile, writeCasesFile } from '@/analysis/cases/cases-file';
import { messageOf } from '@/lib/format';
import { LIMITS } from '@/lib/limits';
import { decodeText } from '@/lib/text-file';

export interface OpenedCases {
  path: string;
  typed: string;
  cases: Case[];
}

const READ_ONLY = 'The file or its folder is read-only. Make it writable, then run this again.';
const READING_TROUBLES = new Map([
  ['ENOENT', 'There is no such file. Export one from the Cases page.'],
  ['EISDIR', 'This is a folder. Name the cases file in it.'],
]);
const WRITING_TROUBLES = new Map(['EACCES', 'EPERM', 'EROFS'].map((code) => [code, READ_ONLY]));

function causeOf(error: unknown, troubles: Map<string, string>): string {
  const known = error instanceof Error && 'code' in error ? troubles.get(String(error.code)) : undefined;
  return known ?? messageOf(error);
}

async function read(path: string): Promise<OpenedCases> {
  // Reads one byte past the limit, and no more.
  const bytes = await buffer(createReadStream(path, { end: LIMITS.importBytes }));
  if (bytes.length > LIMITS.importBytes) throw new Error(TOO_LARGE);
  const typed = decodeText(bytes);
  const { cases, problem } = readCasesFile(typed);
  if (!cases) throw new Error(problem);
  return { path, typed, cases };
}

export function openCases(path: string): Promise<OpenedCases> {
  return read(path).catch((error: unknown) => {
    throw new Error(`${path}: ${causeOf(error, READING_TROUBLES)}`, { cause: error });
  });
}

/**
 * By way of a second file, so that a full disk cannot leave half of the cases. It is synchronous, so
 * that the handler of a signal runs before it or after it, and never finds that second file.
 */
function replace({ path, typed }: OpenedCases, updated: string): void {
  if (Buffer.byteLength(updated) > LIMITS.importBytes) throw new Error(TOO_LARGE);
  const target = realpathSync(path);
  const { mode } = statSync(target);
  // Renaming needs no permission on the file, and root has every permission.
  if ((mode & 0o222) === 0) throw new Error(READ_ONLY);
  accessSync(target, constants.W_OK);
  const draft = `${target}.${process.pid}.tmp`;
  try {
    writeFileSync(draft, updated, { mode });
    chmodSync(draft, mode);
    if (readFileSync(target, 'utf8') !== typed) throw new Error('It is being edited. Run this again.');
    renameSync(draft, target);
  } finally {
    rmSync(draft, { force: true });
  }
}

/** Writes the changes into the file as it is now. A case that was edited meanwhile is left alone. Resolves with the others. */
export async function saveChanges(path: string, changes: Map<Case, Expectation>): Promise<Set<Case>> {
  try {
    const file = await read(path);
    const positions = new Map(file.cases.map((one, at) => [writeCasesFile([one]), at]));
    const byPosition = new Map<number, Expectation>();
    const saved = new Set<Case>();
    for (const [tested, expectation] of changes) {
      const at = positions.get(writeCasesFile([tested]));
      if (at === undefined) continue;
      byPosition.set(at, expectation);
      saved.add(tested);
    }
    if (saved.size > 0) replace(file, updateCasesFile(file.typed, byPosition));
    return saved;
  } catch (error) {
    throw new Error(`${path} was not updated. ${causeOf(error, WRITING_TROUBLES)}`, { cause: error });
  }
}
