import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import pLimit from 'p-limit';
import { auditsWithCalls, judgeExercise, stepsOf, toolsCalledBy } from '@/engines/course/check/check-server';
import type { Exercise, ServerLanguage } from '@/engines/course/course';
import { forStartedServer, hasVariables } from '@/engines/course/setup';
import { withValues } from '@/engines/course/variables/fill';
import type { WithClient } from '@/engines/course/check/lesson-steps';
import { verdictOf } from '@/engines/course/check/verdict';
import { CASES_FILE_NAME } from '@/engines/cases/cases-file';
import { givesServer, withCases } from '@/engines/course/learner-cases/requirements';
import { ServerEvents } from '@/engines/steps/server-events';
import { messageOf } from '@/core/util/format';
import { LIMITS } from '@/core/util/limits';
import type { Invocation } from './shared/client-command';
import { EXIT } from '../exit-codes';
import { readTextSync } from '../input-file';
import { redacted } from './shared/redaction';
import { print, printJson, warn } from '../terminal';
import { describeResult, type ExerciseResult, redactVerdict } from '../course/check-output';
import { loadBuiltInCourse, loadCourse } from '../course/load-course';
import { type Surroundings, withService } from '../course/loopback-service';
import { watchExceptions } from '../course/watch-exceptions';
import type { StdioServer } from '../stdio/stdio-server';

export interface CheckLessonOptions {
  course?: string;
  translation?: string;
  cases?: string;
  call?: boolean;
  watch?: string[];
  language?: ServerLanguage;
  pythonSdk?: '1' | '2';
}

function exercisesOf(name: string, { course: path, translation }: CheckLessonOptions): Exercise[] {
  const [lessonId, courseId] = name.toLowerCase().split('/').filter(Boolean).reverse();
  if (path === undefined && courseId === undefined)
    throw new Error(
      'Name a course and a lesson, as in: mcp-lab course check tools/first-tool -- node server.js',
    );
  const { title, lessons } =
    path === undefined ? loadBuiltInCourse(courseId ?? '') : loadCourse(path, translation);
  const lesson = lessons.find(({ id }) => id === lessonId);
  if (!lesson)
    throw new Error(
      `“${title}” has no lesson ${lessonId}. It has: ${lessons.map(({ id }) => id).join(', ')}.`,
    );
  const exercises = lesson.blocks
    .filter((block) => block.type === 'exercise')
    .filter((one) => 'steps' in one.check);
  if (exercises.length === 0)
    throw new Error(`“${lesson.title}” has no exercise on a server. Do this lesson in the page.`);
  return exercises;
}

/** Read at each check, since `--watch` may be watching it. */
function withCasesFile(exercise: Exercise, path = CASES_FILE_NAME): Exercise {
  if (!exercise.cases) return exercise;
  if (!existsSync(path))
    throw new Error(
      `“${exercise.title}” needs your cases, and there is no ${path}. Name the file with --cases.`,
    );
  return withCases(exercise, readTextSync(path, LIMITS.importBytes));
}

const failsStepThatNeedsSdk2 = (exercises: Exercise[], results: ExerciseResult[]): boolean =>
  exercises.some((exercise, index) =>
    stepsOf(exercise).some(
      (step, at) => step.notInPython1 && results[index]?.trials.at(at - stepsOf(exercise).length)?.miss,
    ),
  );

/** Judges the exercises on one server, and adds to `results`. Resolves with the connection's exit code. */
function judgeOn(
  exercises: Exercise[],
  { options, connect }: Invocation<CheckLessonOptions>,
  results: ExerciseResult[],
  { variables: env, takeRequests }: Partial<Surroundings> = {},
): Promise<number> {
  const events = new ServerEvents();
  let running: StdioServer | undefined;
  const takeException = watchExceptions(() => running);
  const withClient: WithClient = (work, own) =>
    connect(
      (client, stdio) => {
        running = stdio;
        return work(client).then(() => EXIT.ok);
      },
      { ...own, env },
    );
  return connect(
    async (client, stdio) => {
      const language = options.language ?? 'typescript';
      const facts = { language, isOnSdk1: options.pythonSdk === '1', takeException, takeRequests };
      for (const exercise of exercises) {
        running = stdio;
        const trials = await judgeExercise(client, events, withValues(exercise), facts, withClient);
        const verdict = verdictOf('server', { output: [], trials });
        const shown = redacted(client, (redactor) => redactVerdict(verdict, redactor));
        results.push({ title: exercise.title, ...shown });
      }
      // A failure prints the server's log. That is mostly about the check's own bad requests, unless the server ended.
      return stdio?.state.ending ? EXIT.failed : EXIT.ok;
    },
    { ...events.listeners, env },
  );
}

/** A process keeps the variables that it was started with, so an exercise that has some gets its own. */
async function judgeAll(
  exercises: Exercise[],
  invocation: Invocation<CheckLessonOptions>,
  results: ExerciseResult[],
): Promise<number> {
  if (!exercises.some(hasVariables) || !invocation.server().command)
    return judgeOn(exercises.map(forStartedServer), invocation, results);
  let code: number = EXIT.ok;
  for (const [index, exercise] of exercises.map((one) => withValues(one)).entries()) {
    code = await withService(exercise, (around) => judgeOn([exercise], invocation, results, around));
    if (results.length === index) break;
  }
  return code;
}

async function checkOnce(exercises: Exercise[], invocation: Invocation<CheckLessonOptions>): Promise<number> {
  const { options } = invocation;
  const language = options.language ?? 'typescript';
  const results: ExerciseResult[] = [];
  const code = await judgeAll(exercises, invocation, results);
  if (results.length === 0) return code;
  const passed = results.filter(({ isPass }) => isPass).length;
  const isPass = passed === exercises.length;
  if (!isPass && !options.language && exercises.some(({ python }) => python))
    warn('mcp-lab: For a server in Python, add --language python. Its advice and some steps differ.');
  if (language === 'python' && !options.pythonSdk && failsStepThatNeedsSdk2(exercises, results))
    warn('mcp-lab: If your server is on mcp 1.x, add --python-sdk 1. That version cannot meet every step.');
  const total = `${isPass ? 'Passed.' : 'Not yet.'} ${passed} of ${exercises.length} exercises passed.`;
  if (options.json) printJson({ version: 1, language, exercises: results });
  else print([...results.map(describeResult), ...(exercises.length > 1 ? [total] : [])].join('\n\n'));
  if (results.length < exercises.length) return code;
  return isPass ? EXIT.ok : EXIT.failed;
}

/** The lesson gives the server, which runs as it does for `course verify`. */
async function checkCases(
  exercises: Exercise[],
  { options }: Invocation<CheckLessonOptions>,
): Promise<number> {
  const { language = 'typescript' } = options;
  const { checkInChildProcess, endChildProcesses } = await import('../course/check-given');
  const results = [];
  try {
    for (const exercise of exercises) {
      const { isPass, headline, trials } = await checkInChildProcess(exercise, language);
      results.push({ title: exercise.title, isPass, headline, trials });
    }
  } finally {
    // No sandbox can start after this, and --watch needs more.
    if (!options.watch) endChildProcesses();
  }
  if (options.json) printJson({ version: 1, language, exercises: results });
  else print(results.map(describeResult).join('\n\n'));
  return results.every(({ isPass }) => isPass) ? EXIT.ok : EXIT.failed;
}

export const serverAt = (): number => 1;

export async function run(invocation: Invocation<CheckLessonOptions>): Promise<number> {
  const { words, options, hasServer } = invocation;
  if (options.pythonSdk && options.language !== 'python')
    throw new Error('--python-sdk is for a server in Python. Leave out --language typescript.');
  const all = exercisesOf(words[0] ?? '', options);
  const isGiven = !hasServer && all.some(givesServer);
  const exercises = all.filter((one) => givesServer(one) === isGiven);
  if (exercises.length === 0)
    throw new Error('This lesson gives the server, and checks your cases on it. Name no server.');
  if (hasServer && !options.call && exercises.some(auditsWithCalls))
    throw new Error(
      'This check calls every tool of your server, also those that change or delete data, and with unusual values. Start the server on test data, and add --call.',
    );
  const check = async (): Promise<number> =>
    (isGiven ? checkCases : checkOnce)(
      exercises.map((one) => withCasesFile(one, options.cases)),
      invocation,
    );
  const tools = [...new Set(exercises.flatMap(toolsCalledBy))];
  if (tools.length > 0 && hasServer)
    warn(`mcp-lab: The check calls these tools of your server: ${tools.join(', ')}.`);
  if (!options.watch || !(hasServer || isGiven)) return check();

  const oneAtATime = pLimit(1);
  const checkAgain = (): void => {
    // A check that has not begun will see this save too.
    if (oneAtATime.pendingCount > 0) return;
    void oneAtATime(async () => {
      await check().catch((error: unknown) => warn(`mcp-lab: ${messageOf(error)}`));
      warn('\nmcp-lab: Save to check again. Ctrl+C stops.\n');
    });
  };
  const { watchFiles } = await import('../watch');
  await watchFiles(options.watch, checkAgain, { commandPaths: process.argv.map((word) => resolve(word)) });
  checkAgain();
  return EXIT.ok;
}
