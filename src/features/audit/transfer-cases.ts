import { type Case, withoutSecrets } from '@/analysis/cases/case';
import { CASES_FILE_NAME, readCasesFile, TOO_LARGE, writeCasesFile } from '@/analysis/cases/cases-file';
import { casesToAdd } from '@/analysis/cases/merge-cases';
import { clip, messageOf, plural } from '@/lib/format';
import { readTextFile } from '@/lib/text-file';
import type { Session } from '@/stores/session';
import { saveFile } from '@/ui/save-file';
import { casesOf, saveCase } from './saved-cases';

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
  let typed: string;
  try {
    typed = await readTextFile(file, TOO_LARGE);
  } catch (error) {
    return refusal(messageOf(error));
  }
  const { cases, problem } = readCasesFile(typed);
  if (!cases) return refusal(problem);

  const { named, renamed } = casesToAdd(casesOf(key), cases);
  const fresh = [...named, ...renamed];
  for (const one of fresh) saveCase(key, one);
  const sentences = [
    `Imported ${plural(fresh.length, 'case')}.`,
    fresh.length < cases.length && `Already here: ${cases.length - fresh.length}.`,
    renamed.length > 0 && `Given a number, because a different case has the name: ${renamed.length}.`,
  ];
  return { tone: 'ok', text: sentences.filter(Boolean).join(' ') };
}
