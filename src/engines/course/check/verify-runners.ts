// Where Verify runs a course's code: in the sandbox, and for Python also on the user's own Python.
import pLimit from 'p-limit';
import type { connect } from '@/core/client/client';
import { plural } from '@/core/util/format';
import type { Language } from '@/engines/sandbox/messages';
import type { Answers, Block, Course, Example, Exercise } from '../course';
import { isForOlderSdk } from '../python-upgrade';
import { type Runner, SANDBOX } from './check';

/** What differs between Verify in the page and in the command. */
export interface VerifyEnvironment {
  /** Connects to the built-in server. */
  helpdesk: () => ReturnType<typeof connect>;
  /** Whether the sandbox has Python, which a build can leave out. */
  hasPython: boolean;
  /** The user's own Python, which also runs all Python code. */
  native?: Runner;
  /** Decides the random values of every check. */
  seed?: number;
}

export const seedOf = ({ seed = 1 }: VerifyEnvironment): number => seed;

export interface NamedRunner {
  runner: Runner;
  /** Follows a block's title in a message, as in " in Python". Empty for TypeScript. */
  where: string;
}

/** An exercise in one language. */
export interface Version {
  language: Language;
  answers: Answers;
  /** Empty for Python that can run nowhere. */
  runners: NamedRunner[];
}

const TYPESCRIPT_RUNNERS: NamedRunner[] = [{ runner: SANDBOX, where: '' }];

/** A course's Python runs share one interpreter, where a slow run would make the others time out. */
export const oneAtATime = pLimit(1);

/** Keeps a course's code out of the interpreter that runs the learner's own. */
export const authorOf = ({ id }: Course): string => `course ${id}`;

const pythonSandboxFor = (author: string): Runner => ({
  runScript: (program) => oneAtATime(() => SANDBOX.runScript({ ...program, author })),
  checkServer: (exercise, program, options) =>
    oneAtATime(() => SANDBOX.checkServer(exercise, { ...program, author }, options)),
});

/** The code whose imports say which SDK a block needs. */
function pythonOf(block: Block): string | undefined {
  if (block.type === 'example') return block.language === 'python' ? block.code : undefined;
  return block.type === 'exercise' ? block.python?.solution : undefined;
}

function pythonRunnersFor(
  block: Block,
  { hasPython, native }: VerifyEnvironment,
  course: Course,
): NamedRunner[] {
  const code = pythonOf(block);
  if (code === undefined) return [];
  return [
    ...(hasPython && !isForOlderSdk(code)
      ? [{ runner: pythonSandboxFor(authorOf(course)), where: ' in Python' }]
      : []),
    ...(native ? [{ runner: native, where: ' in native Python' }] : []),
  ];
}

export const runnersFor = (example: Example, environment: VerifyEnvironment, course: Course): NamedRunner[] =>
  example.language === 'python' ? pythonRunnersFor(example, environment, course) : TYPESCRIPT_RUNNERS;

export function versionsOf(exercise: Exercise, environment: VerifyEnvironment, course: Course): Version[] {
  const { python, isPythonOnly } = exercise;
  const versions: Version[] = [];
  if (!isPythonOnly)
    versions.push({ language: 'typescript', answers: exercise, runners: TYPESCRIPT_RUNNERS });
  if (python)
    versions.push({
      language: 'python',
      answers: python,
      runners: pythonRunnersFor(exercise, environment, course),
    });
  return versions;
}

/** Sentences on the Python that can run nowhere. A course is not verified while there is any. */
export function untriedOf(course: Course, environment: VerifyEnvironment): string[] {
  const untried = course.lessons
    .flatMap(({ blocks }) => blocks)
    .filter(
      (block) => pythonOf(block) !== undefined && pythonRunnersFor(block, environment, course).length === 0,
    );
  const older = untried.filter((block) => isForOlderSdk(pythonOf(block) ?? ''));
  const sentence = (blocks: Block[], why: string, sdk: string): string[] => {
    const counts = ['example', 'exercise'].flatMap((noun) => {
      const count = blocks.filter(({ type }) => type === noun).length;
      return count > 0 ? plural(count, noun) : [];
    });
    const next = `Run mcp-lab course verify with --python and a Python that has ${sdk}.`;
    return blocks.length > 0 ? [`Not run: the Python of ${counts.join(' and ')}, ${why}. ${next}`] : [];
  };
  return [
    ...sentence(older, 'which is written for mcp 1.x or fastmcp', 'that package'),
    ...sentence(
      untried.filter((block) => !older.includes(block)),
      'since this build of MCP Lab has no Python',
      'mcp 2.x',
    ),
  ];
}
