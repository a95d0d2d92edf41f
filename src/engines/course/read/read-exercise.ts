// An exercise is a run of fences with no text between them.
import type { Code, RootContent } from 'mdast';
import type { ZodType } from 'zod';
import type { SourceFile } from '@/engines/sandbox/messages';
import { type Answers, type Bug, CourseError, type Exercise } from '../course';
import { withBlanks } from '../variables/fill';
import {
  attributeOf,
  EXERCISE_PARTS,
  firstLine,
  isPython,
  languageOf,
  roleOf,
  sampleOf,
  wordsOn,
} from './fences';
import { isBug, isOfCases, readBugs, readCases } from './read-cases';
import { readYaml } from './read-yaml';
import * as schemas from './schemas';
import * as serviceSchemas from './service-schemas';

const SETTINGS = ['env', 'service'];
/** Anywhere but below an exercise, `right`, `given` and the settings are ordinary words. */
const PARTS = [...EXERCISE_PARTS, ...SETTINGS, 'right', 'given', 'notes', 'cases', 'bug'];

export function partOf(fence: Code): string | undefined {
  if (['md', 'markdown'].includes(languageOf(fence)) && isPython(fence)) return 'notes';
  if (isOfCases(fence)) return 'cases';
  if (isBug(fence)) return 'bug';
  const setting = languageOf(fence) === 'yaml' && wordsOn(fence).find((word) => SETTINGS.includes(word));
  if (setting) return setting;
  const isGiven = attributeOf(fence, 'name') !== undefined;
  return roleOf(fence) ?? wordsOn(fence).find((word) => word === 'right' || (word === 'given' && isGiven));
}

/** `first` and the fences that belong to it. A second starter belongs only if it is in the other language. */
export function fencesOfExercise(first: Code, below: (offset: number) => RootContent | undefined): Code[] {
  const fences = [first];
  let hasSecondStarter = false;
  for (let next = below(1); next?.type === 'code'; next = below(fences.length)) {
    const part = partOf(next) ?? '';
    if (part === 'exercise' && !hasSecondStarter && isPython(next) !== isPython(first))
      hasSecondStarter = true;
    else if (!PARTS.includes(part)) break;
    fences.push(next);
  }
  return fences;
}

const NO_ANSWERS: Answers = { code: '', solution: '', solutionLine: 0, right: [], wrong: [] };

export function readExercise(
  file: string,
  first: Code,
  fences: Code[],
): Answers &
  Pick<
    Exercise,
    | 'check'
    | 'variables'
    | 'harmless'
    | 'points'
    | 'isAssignment'
    | 'packed'
    | 'hints'
    | 'questions'
    | 'renamed'
    | 'given'
    | 'cases'
    | 'bugs'
    | 'env'
    | 'service'
    | 'python'
    | 'isPythonOnly'
  > {
  const fail = (fence: Code, cause: string): never => {
    throw new CourseError(file, firstLine(fence), cause);
  };
  const all = (among: Code[], part: string): Code[] => among.filter((fence) => partOf(fence) === part);
  const one = (among: Code[], part: string, language: string): Code => {
    const [fence, second] = all(among, part);
    if (second) fail(second, `This exercise already has a ${part}.`);
    return fence ?? fail(first, `This exercise needs a fence marked "${language} ${part}" right below it.`);
  };
  const checkFence = one(fences, 'check', 'yaml');
  const check = readYaml(checkFence.value, schemas.check, file, firstLine(checkFence));
  const { packed } = check;
  const hasBugs = all(fences, 'bug').length > 0;
  const answersIn = (among: Code[], language: string): Answers | undefined => {
    if (among.length === 0) return undefined;
    const starter = one(among, 'exercise', language);
    if (packed && !hasBugs) return { ...NO_ANSWERS, code: starter.value };
    // With bugs, the learner writes only cases, so the starter is also the solution.
    const solution = hasBugs ? starter : one(among, 'solution', languageOf(starter));
    return {
      code: starter.value,
      solution: solution.value,
      solutionLine: firstLine(solution),
      right: all(among, 'right').map(sampleOf),
      wrong: all(among, 'wrong').map(sampleOf),
    };
  };

  const { value = null, steps, client, hints, questions, renamed } = check;
  const setting = <T>(part: string, schema: ZodType<T>): T | undefined => {
    if (all(fences, part).length === 0) return undefined;
    const fence = one(fences, part, 'yaml');
    return readYaml(fence.value, schema, file, firstLine(fence));
  };
  const env = setting('env', serviceSchemas.env);
  const service = setting('service', serviceSchemas.service);
  if (!service && steps?.some(({ requests }) => requests !== undefined))
    fail(checkFence, 'A step expects requests, so this exercise needs a fence marked "yaml service".');
  if (service && env?.[service.variable] !== undefined)
    fail(one(fences, 'env', 'yaml'), `${service.variable} is set to the service’s address. Remove it here.`);
  const code = fences.filter((fence) => !['check', 'cases', ...SETTINGS].includes(partOf(fence) ?? ''));
  // With one starter and one solution there is one language, whatever the other fences say.
  const hasPython =
    isPython(first) ||
    all(code, 'exercise').length + all(code, 'solution').length > (hasBugs || packed ? 1 : 2);
  const inPython = hasPython ? code.filter(isPython) : [];
  const ownAnswers = answersIn(
    code.filter((fence) => !inPython.includes(fence)),
    'ts',
  );
  const python = answersIn(inPython, 'python');
  const givenAmong = (among: Code[]): SourceFile[] =>
    all(among, 'given').map((fence) => {
      const name = attributeOf(fence, 'name') ?? '';
      if (inPython.includes(fence) && !/^[a-z_]\w*\.py$/i.test(name))
        fail(fence, `Python cannot import ${name}. Use letters, digits and _, and end with .py`);
      if (inPython.includes(fence) && name === (client ? 'client.py' : 'server.py'))
        fail(fence, `${name} is the name of the learner’s own file. Choose another.`);
      return { name, code: fence.value };
    });
  const given = givenAmong(code.filter((fence) => !inPython.includes(fence)));
  const givenInPython = givenAmong(inPython);
  if (client && ownAnswers && given.length === 0)
    fail(checkFence, 'A client needs a server. Add it in a fence marked: ts given name="server.js"');
  if (client && python && givenInPython.length === 0)
    fail(checkFence, 'A client needs a server. Add it in a fence marked: python given name="server.py"');
  const cases = readCases(all(fences, 'cases'), fail, packed !== undefined);
  if (!cases !== !check.cases || (hasBugs && !cases))
    fail(checkFence, 'A learner’s cases need both "cases" in the check and a fence marked "json cases".');
  const [needless] = ['solution', 'right', 'wrong'].flatMap((part) => (hasBugs ? all(code, part) : []));
  if (needless || (hasBugs && steps))
    fail(needless ?? checkFence, 'An exercise with bugs gives the server, so it takes no answers or steps.');
  const bugsFor = (answers: Answers | undefined, isInPython: boolean): Bug[] | undefined => {
    const own = all(fences, 'bug').filter((fence) => isPython(fence) === isInPython);
    if (hasBugs && !answers !== (own.length === 0))
      fail(
        own[0] ?? first,
        'Each language needs both a server and its bugs, as "diff bug" or "diff python bug".',
      );
    return hasBugs && answers ? readBugs(answers.code, own, fail) : undefined;
  };
  const caseCheck = cases && check.cases && { ...check.cases, file: cases.code };
  return {
    cases,
    bugs: bugsFor(ownAnswers, false),
    ...(ownAnswers ?? NO_ANSWERS),
    isPythonOnly: !ownAnswers,
    python: python && {
      ...python,
      notes: all(fences, 'notes')[0]?.value,
      given: givenInPython,
      bugs: bugsFor(python, true),
    },
    given,
    env,
    service,
    variables: check.variables,
    harmless: check.harmless,
    points: check.points,
    isAssignment: check.assignment,
    packed,
    hints: hints.map((hint) => withBlanks(hint, check.variables)),
    questions,
    renamed,
    check: caseCheck
      ? { steps: steps ?? [], cases: caseCheck }
      : steps
        ? { steps }
        : client
          ? { client }
          : { value },
  };
}
