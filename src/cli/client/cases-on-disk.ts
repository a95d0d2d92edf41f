import {
  accessSync,
  chmodSync,
  constants,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import type { Case, Expectation } from '@/analysis/cases/case';
import { readCasesFile, TOO_LARGE } from '@/analysis/cases/cases-file';
import { updateCasesFile, writeCasesFile } from '@/analysis/cases/write-cases';
import { messageOf } from '@/lib/format';
import { LIMITS } from '@/lib/limits';
import { codeOf } from '../error-code';
import { readInput } from '../input-file';

export interface OpenedCases {
  path: string;
  typed: string;
  cases: Case[];
}

const READ_ONLY = 'The file or its folder is read-only. Make it writable, then run this again.';
const READ_ONLY_CODES: unknown[] = ['EACCES', 'EPERM', 'EROFS'];

export function openCases(path: string): Promise<OpenedCases> {
  return readInput(path, {
    noun: 'cases file',
    ifMissing: 'Export one from the Cases page.',
    limit: LIMITS.importBytes,
    tooLarge: TOO_LARGE,
    read(typed) {
      const { cases, problem } = readCasesFile(typed);
      if (!cases) throw new Error(problem);
      return { path, typed, cases };
    },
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
    const file = await openCases(path).catch((error: Error) => Promise.reject(error.cause));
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
    const cause = READ_ONLY_CODES.includes(codeOf(error)) ? READ_ONLY : messageOf(error);
    throw new Error(`${path} was not updated. ${cause}`, { cause: error });
  }
}
