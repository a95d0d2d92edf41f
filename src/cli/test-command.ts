import { createReadStream } from 'node:fs';
import { realpath, rename, stat, writeFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { type Case, type CaseResult, type Expectation, runCases, tallyOf } from '@/analysis/cases/case';
import { NOT_UTF8, readCasesFile, TOO_LARGE, updateCasesFile } from '@/analysis/cases/cases-file';
import { messageOf, plural } from '@/lib/format';
import { LIMITS } from '@/lib/limits';
import type { Connection } from '@/mcp/session/connection';
import { announceRest } from './check-command';
import { exitCodeFor } from './exit-codes';
import { diffText, indent, oneLine, print, printJson } from './terminal';

export interface OpenedCases {
  path: string;
  typed: string;
  cases: Case[];
}

const FILE_TROUBLES = new Map([
  ['ENOENT', 'There is no such file. Export one from the Cases page.'],
  ['EISDIR', 'This is a folder. Name the cases file in it.'],
  ['ERR_ENCODING_INVALID_ENCODED_DATA', NOT_UTF8],
]);

export async function openCases(path: string): Promise<OpenedCases> {
  try {
    // Reads one byte past the limit, and no more.
    const bytes = await buffer(createReadStream(path, { end: LIMITS.importBytes }));
    if (bytes.length > LIMITS.importBytes) throw new Error(TOO_LARGE);
    const typed = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
    const { cases, problem } = readCasesFile(typed);
    if (!cases) throw new Error(problem);
    return { path, typed, cases };
  } catch (error) {
    const known =
      error instanceof Error && 'code' in error ? FILE_TROUBLES.get(String(error.code)) : undefined;
    throw new Error(`${path}: ${known ?? messageOf(error)}`, { cause: error });
  }
}

/** By way of a second file, so that a full disk cannot leave half of the cases. */
async function save({ path, typed }: OpenedCases, changes: Map<number, Expectation>): Promise<void> {
  const updated = updateCasesFile(typed, changes);
  if (Buffer.byteLength(updated) > LIMITS.importBytes)
    throw new Error(`${path} was not updated. ${TOO_LARGE}`);
  const target = await realpath(path);
  const draft = `${target}.${process.pid}.tmp`;
  await writeFile(draft, updated, { mode: (await stat(target)).mode });
  await rename(draft, target);
}

export async function test(
  connection: Connection,
  file: OpenedCases,
  { json, update }: { json?: boolean; update?: boolean },
): Promise<number> {
  const results = await runCases(connection, file.cases, { onRest: announceRest });
  const isAccepted = ({ actual }: CaseResult): boolean => update === true && actual !== undefined;
  const changes = new Map(
    results.flatMap((result, index) => (result.actual && isAccepted(result) ? [[index, result.actual]] : [])),
  );
  if (changes.size > 0) await save(file, changes);

  const rows = results.map((result) => ({
    name: result.tested.name,
    prompt: result.tested.prompt,
    status: isAccepted(result) ? 'updated' : result.status,
    reason: result.reason,
    diff: diffText(result.diff) || undefined,
  }));
  if (json) printJson({ version: 1, cases: rows });
  else {
    const lines = rows.flatMap(({ name, status, reason, diff }) => [
      `${status.replace('-', ' ').padEnd(8)}${oneLine(name)}`,
      ...[reason && oneLine(reason), diff].flatMap((text) => (text ? [indent(text, 8)] : [])),
    ]);
    const accepted = changes.size > 0 ? ` ${plural(changes.size, 'case')} updated in ${file.path}.` : '';
    const hint =
      !update && results.some(({ actual }) => actual) ? ' To accept the changes, add --update.' : '';
    print(
      [...lines, '', tallyOf(results.filter((result) => !isAccepted(result))) + accepted + hint].join('\n'),
    );
  }
  const has = (wanted: string): boolean => rows.some(({ status }) => status === wanted);
  return exitCodeFor(has('failed'), has('not-run'));
}
