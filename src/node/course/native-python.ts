// Runs a course's Python, unconfined, with the Python that the user named.
import { execFile } from 'node:child_process';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { z } from 'zod';
import { type CheckOptions, checkServer } from '@/engines/course/check/check-server';
import type { Exercise } from '@/engines/course/course';
import type { Verdict } from '@/engines/course/check/verdict';
import type { Runner } from '@/engines/course/check/check';
import { isForOlderSdk } from '@/engines/course/python-upgrade';
import type { Problem, Program } from '@/engines/sandbox/messages';
import type { ScriptRun } from '@/engines/sandbox/sandbox';
import { Client } from '@/core/client/client';
import { loggedExceptionIn } from '@/core/command/traceback';
import { formatDuration, messageOf } from '@/core/util/format';
import { type Variables, SHORT_ENVIRONMENT_HINT, shortEnvironment } from '../stdio/environment';
import { StdioServer } from '../stdio/stdio-server';
import { killOnOurExit } from '../stdio/watchdog';
import { validateInTime } from '../validate';
import RECORD_CLIENT from '@/engines/sandbox/python/worker/record_client.py?raw';
import { type Surroundings, withService } from './loopback-service';
import RUN_SCRIPT from './run_script.py?raw';
import { watchExceptions } from './watch-exceptions';

const SILENCE_MS = 30_000;
const FILE = 'server.py';
const VALUE_FILE = '.value.json';
const SENT_FILE = '.sent.jsonl';
const RECORDING = `${RECORD_CLIENT}
sent = open("${SENT_FILE}", "w", buffering=1)
record_requests(lambda line: print(line, file=sent))
`;
const OTHER_SDK =
  /No module named 'mcp\.server\.(fastmcp|mcpserver)'|cannot import name '(FastMCP|MCPServer|McpError|MCPError)'/;

/** A client's given file may be the server. */
const fileOf = ({ given = [] }: Program): string =>
  given.some(({ name }) => name === FILE) ? 'client.py' : FILE;

async function inFolder<T>(
  program: Program,
  work: (folder: string, surroundings: Surroundings) => Promise<T>,
): Promise<T> {
  const folder = await mkdtemp(join(tmpdir(), 'mcp-lab-'));
  try {
    for (const { name, code } of program.given ?? []) await writeFile(join(folder, name), code);
    await writeFile(join(folder, fileOf(program)), program.code);
    return await withService(program, (surroundings) => work(folder, surroundings));
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

const withVersionAdvice = (message: string, { code }: Program): string =>
  OTHER_SDK.test(message)
    ? `${message}. Give --python a Python that has mcp ${isForOlderSdk(code) ? 1 : 2}.x.`
    : message;

const runFile = promisify(execFile);
const ended = z.object({ killed: z.boolean(), stderr: z.string(), code: z.number().nullable() });
const notStarted = z.object({ code: z.enum(['ENOENT', 'EACCES']) });

/** This is not the course's problem, so it ends the command. */
const noPython = (python: string): Error =>
  new Error(`${python} could not be started. Give --python the path of a Python, such as .venv/bin/python.`);

function problemOf(error: unknown): Problem {
  const { data } = ended.safeParse(error);
  if (!data) return { message: `Python did not run: ${messageOf(error)}` };
  if (data.killed) return { message: `The code was stopped after ${formatDuration(SILENCE_MS)}.` };
  const message = `Python exited with code ${data.code}. ${data.stderr}`.trim();
  return loggedExceptionIn(data.stderr.split(/\r?\n/)) ?? { message };
}

export function nativePython(python: string, added: Variables): Runner {
  const command = /[/\\]/.test(python) ? resolve(python) : python;

  async function checkIn(
    cwd: string,
    { variables, takeRequests }: Surroundings,
    exercise: Exercise,
    program: Program,
    options?: CheckOptions,
  ): Promise<Verdict> {
    const env = shortEnvironment(added, variables);
    const server = new StdioServer([command, FILE], { cwd, env, startHint: SHORT_ENVIRONMENT_HINT });
    try {
      const verdict = await checkServer(
        exercise,
        async ({ dialect, ...listeners }) => {
          // A running server keeps the era of its first client.
          if (dialect) await server.restart('request');
          const target = { lines: server, silenceMs: SILENCE_MS, dialect };
          return new Client(target, { ...listeners, validate: validateInTime });
        },
        'python',
        {
          ...options,
          isOnSdk1: isForOlderSdk(program.code),
          takeException: watchExceptions(() => server),
          takeRequests,
        },
      );
      if (!verdict.problem) return verdict;
      const { ending, output } = server.state;
      if (ending?.startsWith('Could not start')) throw noPython(python);
      const message = [output.at(-1)?.text, ending].filter(Boolean).join('. ') || verdict.problem.message;
      return { ...verdict, problem: { message: withVersionAdvice(message, program) } };
    } finally {
      await server.stop();
    }
  }

  async function runIn(cwd: string, { variables }: Surroundings, program: Program): Promise<ScriptRun> {
    const env = shortEnvironment(added, variables);
    const isClient = Boolean(program.given?.length) && /\bClient(Session)?\b/.test(program.code);
    const words = [
      '-X',
      'utf8',
      '-u',
      '-c',
      (isClient ? RECORDING : '') + RUN_SCRIPT,
      fileOf(program),
      VALUE_FILE,
    ];
    const running = runFile(command, words, { cwd, env, timeout: SILENCE_MS, killSignal: 'SIGKILL' });
    const release = killOnOurExit(running.child.pid, 'process');
    running.child.stdin?.end();
    try {
      const { stdout } = await running;
      const value = await readFile(join(cwd, VALUE_FILE), 'utf8').then(JSON.parse, () => undefined);
      const lines = isClient ? (await readFile(join(cwd, SENT_FILE), 'utf8')).split('\n') : [];
      // As in the sandbox, a message does not include its last line break.
      return { output: [{ level: 'log', message: stdout.replace(/\r?\n$/, '') }], lines, value };
    } catch (error) {
      if (notStarted.safeParse(error).success) throw noPython(python);
      const { message, line } = problemOf(error);
      return { output: [], lines: [], problem: { message: withVersionAdvice(message, program), line } };
    } finally {
      release();
    }
  }

  return {
    checkServer: (exercise, program, options) =>
      inFolder(program, (cwd, around) => checkIn(cwd, around, exercise, program, options)),
    runScript: (program) => inFolder(program, (cwd, around) => runIn(cwd, around, program)),
  };
}
