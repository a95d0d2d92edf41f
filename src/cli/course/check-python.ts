import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { checkServer } from '@/course/check/check-server';
import type { Exercise } from '@/course/course';
import type { Verdict } from '@/course/check/verdict';
import { Connection } from '@/mcp/session/connection';
import { StdioServer } from '../stdio/stdio-server';

const SILENCE_MS = 30_000;

/** Runs an answer as server.py, unconfined, with the Python that the user named. */
export async function checkPython(python: string, exercise: Exercise, code: string): Promise<Verdict> {
  const folder = await mkdtemp(join(tmpdir(), 'mcp-lab-'));
  await writeFile(join(folder, 'server.py'), code);
  const server = new StdioServer([/[/\\]/.test(python) ? resolve(python) : python, 'server.py'], {
    cwd: folder,
  });
  try {
    const verdict = await checkServer(
      exercise,
      (listeners) => new Connection({ lines: server, silenceMs: SILENCE_MS, ...listeners }),
      'python',
    );
    const { ending, output } = server.state;
    return verdict.problem
      ? { ...verdict, problem: { message: output.at(-1)?.text ?? ending ?? verdict.problem.message } }
      : verdict;
  } finally {
    await server.stop();
    await rm(folder, { recursive: true, force: true });
  }
}
