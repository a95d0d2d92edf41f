// Runs an example or a learner's answer in the sandbox, and gives the verdict.
import { causeOf } from '@/explain/failures';
import { plural } from '@/lib/format';
import { LIMITS } from '@/lib/limits';
import { Connection } from '@/mcp/session/connection';
import { MOST_OUTPUT, type Output, type Problem } from '@/sandbox/messages';
import { runScript, warmUp } from '@/sandbox/sandbox';
import { SandboxServer } from '@/sandbox/sandbox-server';
import type { Example, Exercise, Step } from './course';
import { differingLine, judgeServer, judgeValue, printed, type Trial } from './judge';

export interface Verdict {
  isPass: boolean;
  /** One sentence, whose first words say how it went. */
  headline: string;
  problem?: Problem;
  output: Output[];
  trials: Trial[];
}

/** Longer than the sandbox's own limit, whose message for an endless loop is the more useful one. */
const SILENCE_MS = LIMITS.sandboxMs + 2000;

export async function runExample({ expected }: Example, code: string): Promise<Verdict> {
  const { output, problem } = await runScript(code);
  const verdict = (isPass: boolean, headline: string): Verdict => ({
    isPass,
    headline,
    problem,
    output,
    trials: [],
  });
  if (expected === undefined)
    return verdict(!problem, problem ? 'The code did not finish.' : 'The code ran.');
  if (problem) return verdict(false, 'Output differs: the code did not finish.');
  const line = differingLine(printed(output), expected);
  return verdict(!line, line ? `Output differs, from line ${line}.` : 'Output matches.');
}

type Attempt = Pick<Verdict, 'problem' | 'output' | 'trials'>;

async function tryServer(code: string, steps: Step[]): Promise<Attempt> {
  const attempt: Attempt = { output: [], trials: [] };
  const server = new SandboxServer({
    onOutput: (line) => attempt.output.length < MOST_OUTPUT && attempt.output.push(line),
    onStopped: (problem) => (attempt.problem = problem),
  });
  const connection = new Connection({ lines: server, silenceMs: SILENCE_MS });
  try {
    const loading = server.load(code);
    warmUp();
    attempt.problem = await loading;
    if (attempt.problem) return attempt;
    const failure = await connection.open();
    if (failure) attempt.problem ??= { message: causeOf(failure) };
    else attempt.trials = await judgeServer(connection, steps);
    return attempt;
  } finally {
    connection.close();
    server.stop();
  }
}

export async function checkExercise({ check }: Exercise, code: string): Promise<Verdict> {
  let attempt: Attempt;
  if ('steps' in check) attempt = await tryServer(code, check.steps);
  else {
    const { output, problem, value } = await runScript(code);
    attempt = { output, problem, trials: problem ? [] : [judgeValue(value, check.value)] };
  }
  const miss = attempt.problem ? 'The code did not run to its end.' : attempt.trials.at(-1)?.miss;
  const praise =
    'steps' in check
      ? `Your server met ${plural(check.steps.length, 'check')}.`
      : 'That is the expected value.';
  return { ...attempt, isPass: !miss, headline: miss ? `Not yet. ${miss}` : `Passed. ${praise}` };
}
