// Runs an exercise's steps on a server that the learner runs by themselves.
import { explainFailure } from '@/explain/failures';
import { stringOf } from '@/lib/json';
import type { Connection, Listeners } from '@/mcp/session/connection';
import type { Exercise, ServerLanguage, Step } from '../course';
import { withRandomWord } from './judge';
import { judgeServer } from './judge-server';
import { type Trial, type Verdict, verdictOf } from './verdict';
import { Witness } from './witness';

/** Empty for an exercise that is not on a server. */
export const stepsOf = ({ check }: Exercise): Step[] => ('steps' in check ? check.steps : []);

/** To be named to the learner before the check runs. */
export function toolsCalledBy(exercise: Exercise): string[] {
  const calls = stepsOf(exercise).filter(({ send }) => send === 'tools/call');
  return [...new Set(calls.flatMap(({ params }) => stringOf(params?.name) ?? []))];
}

/** Python's SDK always declares an empty `experimental`, and TypeScript's never does. */
export const languageOf = ({ server }: Connection): ServerLanguage =>
  JSON.stringify(server?.capabilities.experimental) === '{}' ? 'python' : 'typescript';

/** Makes a connection of the check's own, which the check closes. A second one asks for the older era. */
export type Connect = (options: Listeners & { dialect?: 'legacy' }) => Connection | Promise<Connection>;

export function checkServer(
  exercise: Exercise,
  connect: Connect,
  language: ServerLanguage,
): Promise<Verdict> {
  return checkSteps(withRandomWord(stepsOf(exercise)), connect, language);
}

async function checkSteps(steps: Step[], connect: Connect, language: ServerLanguage): Promise<Verdict> {
  const witness = new Witness();
  const connection = await connect(witness.listeners);
  const judgeAsOlderClient = async (rest: Step[]): Promise<Trial[]> => {
    connection.close();
    return (await checkSteps(rest, (options) => connect({ ...options, dialect: 'legacy' }), language)).trials;
  };
  try {
    const failure = await connection.open();
    if (failure) {
      const { cause, evidence } = explainFailure(failure);
      const problem = { message: evidence ? `${cause} ${evidence}` : cause };
      return {
        isPass: false,
        headline: 'Not yet. Your server did not connect.',
        problem,
        output: [],
        trials: [],
      };
    }
    const trials = await judgeServer(connection, witness, steps, language, judgeAsOlderClient);
    return verdictOf('server', { output: [], trials });
  } finally {
    connection.close();
  }
}
