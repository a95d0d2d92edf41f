import { type Case, withoutSecrets } from '@/analysis/cases/case';
import {
  CASES_FILE_NAME,
  NOT_UTF8,
  readCasesFile,
  TOO_LARGE,
  writeCasesFile,
} from '@/analysis/cases/cases-file';
import { clip, plural } from '@/lib/format';
import { LIMITS } from '@/lib/limits';
import type { Session } from '@/stores/session';
import { saveFile } from '@/ui/save-file';
import { findCase, freeName, saveCase } from './saved-cases';

export interface Remark {
  tone: 'ok' | 'warn' | 'danger' | 'info';
  text: string;
}

export function exportCases({ connection }: Session, cases: Case[]): Remark {
  const safe = cases.map((kept) => withoutSecrets(kept, connection.wire.secrets));
  saveFile(CASES_FILE_NAME, writeCasesFile(safe));
  const masked = safe.filter((one, at) => writeCasesFile([one]) !== writeCasesFile(cases.slice(at, at + 1)));
  return masked.length === 0
    ? {
        tone: 'ok',
        text: `Commit the file beside the server, and run it with: mcp-lab test ${CASES_FILE_NAME} URL`,
      }
    : {
        tone: 'warn',
        text: `What looked like credentials is masked in: ${clip(masked.map(({ name }) => name).join(', '), 300)}. A case that sends one needs a test value in its place.`,
      };
}

/** Adds to the cases that are there, and overwrites none. */
export async function importCases({ key }: Session, file: File): Promise<Remark> {
  const refusal = (problem: string): Remark => ({ tone: 'danger', text: `${file.name}: ${problem}` });
  if (file.size > LIMITS.importBytes) return refusal(TOO_LARGE);
  let typed: string;
  try {
    typed = new TextDecoder('utf-8', { fatal: true }).decode(await file.arrayBuffer());
  } catch (error) {
    return refusal(error instanceof TypeError ? NOT_UTF8 : 'The file could not be read.');
  }
  const { cases, problem } = readCasesFile(typed);
  if (!cases) return refusal(problem);

  const fresh = cases.filter((one) => {
    const existing = findCase(key, one.name);
    return !existing || writeCasesFile([existing]) !== writeCasesFile([one]);
  });
  const clashing = new Set(fresh.filter(({ name }) => findCase(key, name)));
  for (const one of fresh) if (!clashing.has(one)) saveCase(key, one);
  for (const one of clashing) saveCase(key, { ...one, name: freeName(key, one.name) });
  const sentences = [
    `Imported ${plural(fresh.length, 'case')}.`,
    fresh.length < cases.length && `Already here: ${cases.length - fresh.length}.`,
    clashing.size > 0 && `Given a number, because a different case has the name: ${clashing.size}.`,
  ];
  return { tone: 'ok', text: sentences.filter(Boolean).join(' ') };
}
