// A course as the page uses it. docs/reference/course-format.md describes the files that it is read from.
import type { Json, JsonObject } from '@/core/json/json';
import type { ItemKind } from '@/core/mcp';
import type { SourceFile } from '@/engines/sandbox/messages';
import type { Service } from '@/engines/sandbox/service/service';
import type { Request as StepRequest } from '@/engines/steps/send';

/** By path from the course's folder: the text of each Markdown file, and each image as a data address. */
export type CourseFiles = Record<string, string>;

export interface Course {
  id: string;
  /** The key of the learner's work in storage, if that is not `id`. */
  workId?: string;
  title: string;
  /** Markdown. */
  introduction: string;
  lessons: Lesson[];
  /** Data addresses, by the spelling of each path. */
  images: Map<string, string>;
}

export interface Lesson {
  id: string;
  file: string;
  title: string;
  summary?: string;
  /** The lessons to take first, each as `LESSON` or `COURSE/LESSON`. */
  needs?: string[];
  /** Some of its text is for one language only. */
  hasLanguageText?: boolean;
  /** The line of each `</ts>` or `</python>` that closes no passage. */
  strayTags?: number[];
  /** With the title and the front matter blanked, so that lines keep their numbers. */
  markdown: string;
  blocks: Block[];
}

export type CodeLanguage = 'javascript' | 'typescript' | 'python';

/** The language of the fence that replaces a live block when its lesson is drawn. */
export const LIVE_BLOCK = 'live-block';

export interface Placed {
  /** The line of the fence that it replaces. */
  line: number;
  /** The last line that belongs to it, such as the end of an example's expected output. */
  lastLine: number;
  /** It is under "Going deeper" or for one language, so the lesson is complete without it. */
  isOptional?: boolean;
}

interface WithCode extends Placed {
  id: string;
  /** Its id comes from a title or an id that the author gave, and not from its position. */
  isNamed: boolean;
  /** The key of the learner's work in storage, if that is not `id`. */
  workId?: string;
  title: string;
  language: CodeLanguage;
  code: string;
}

export interface Example extends WithCode {
  type: 'example';
  expected?: string;
}

/** In `send`, stands for `server/discover` or `initialize`, whichever the server answered. */
export const HANDSHAKE = 'handshake';

export interface Request {
  send: string;
  params?: JsonObject;
}

export type ServerLanguage = 'typescript' | 'python';

interface Expectation {
  should: string;
  /** Once values are filled in: `should` with blanks for them, which is the same at each Check. */
  name?: string;
  /** Shown when it is missed. */
  hint?: string;
  /** Earned by meeting it. */
  points?: number;
  /** Left out of the learners' copy. */
  hidden?: boolean;
}

/** One request to a learner's server, and patterns for what it does. docs/reference/course-format.md explains each field. */
export interface Step extends Request, Expectation {
  result?: Json;
  text?: Json;
  error?: number | 'any';
  progress?: Json;
  task?: Json;
  notified?: Json;
  asked?: Json;
  requests?: Json;
  answer?: StepRequest['answer'];
  cancel?: boolean;
  wait?: number;
  /** From this step on, the check is a client of 2025-11-25. */
  era?: 'legacy';
  /** Why no version of Python's SDK can meet it. */
  notInPython?: string;
  /** Why `mcp` 1.x cannot meet it, though 2.x can. */
  notInPython1?: string;
}

/** Patterns for what a learner's client sent and printed. */
export interface ClientStep extends Expectation {
  sent?: Json;
  output?: Json;
}

/** An answer that only Verify runs. */
export interface SampleAnswer {
  line: number;
  title?: string;
  code: string;
  /** The code is a change to the solution. */
  isPatch: boolean;
}

export interface Answers {
  /** The starter. */
  code: string;
  solution: string;
  /** The line of the solution's opening fence. */
  solutionLine: number;
  /** Answers in other styles, which the check must accept. */
  right: SampleAnswer[];
  /** Plausible answers that the check must refuse. */
  wrong: SampleAnswer[];
}

/** What a learner's cases must do, besides pass. */
export interface CaseCheck {
  /** The text of the cases file to judge: the starter, until `withCases` gives another. */
  file: string;
  atLeast: number;
  eachTool: boolean;
}

/** An exercise's server with one bug planted in it. */
export interface Bug {
  title?: string;
  hint?: string;
  code: string;
}

/** Something to ask a model that has the learner's server. It never decides a pass. */
interface ModelQuestion {
  ask: string;
  /** By the names in the solution. With them the question is scored, and an empty list expects no call. */
  calls?: { tool: string; arguments?: Json }[];
}

/** How to find a tool that the learner may rename: given these values as its arguments, its text matches. */
export interface ToolProbe {
  given: Json[];
  text: Json;
}

/** An expression, a constant, or something to draw: a number from a range, or one of a list. */
export type Variable =
  | string
  | number
  | { min?: number; max?: number; step?: number; oneOf?: Json[]; each?: boolean; where?: string };
export type Variables = Record<string, Variable>;

/** Mutations of a solution that may pass: those on each line that holds `line`, or only one `change` there. */
export interface HarmlessMark {
  line: string;
  change?: string;
  why: string;
}

/** What the learners' copy of an exercise keeps about the teacher's original. */
interface Packed {
  /** The original's fingerprints, by which work on this copy is matched to it. */
  prints: number[];
  /** How many steps were left out. */
  hidden: number;
  /** The most points that the exercise can earn. */
  points: number;
}

export interface Exercise extends WithCode, Answers {
  type: 'exercise';
  hints: string[];
  variables?: Variables;
  harmless: HarmlessMark[];
  /** Earned by passing the whole check, besides those of its steps. */
  points?: number;
  /** Where a course has assignments, only they are graded. */
  isAssignment?: boolean;
  /** In the learners' copy, where each solution is empty. */
  packed?: Packed;
  /** Its placeholders have been filled. */
  isDrawn?: boolean;
  /** The same exercise with each other item of a variable that has `each`. An answer must pass them all. */
  otherDraws?: Exercise[];
  questions: ModelQuestion[];
  /** By the tool's name in the solution. */
  renamed: Record<string, ToolProbe>;
  check: { value: Json } | { steps: Step[]; cases?: CaseCheck } | { client: ClientStep[] };
  /** Files that the code can import or start, and that the learner cannot change. */
  given: SourceFile[];
  /** The code's environment variables, without the service's address. */
  env?: Record<string, string>;
  service?: Service;
  /** The starter and answers of the cases file, where the learner writes one. */
  cases?: Answers;
  /** With any, the learner writes only cases, and `code` is the server that they test. */
  bugs?: Bug[];
  /** `notes` is Markdown. */
  python?: Answers & { notes?: string; given?: SourceFile[]; bugs?: Bug[] };
  /** It has no JavaScript or TypeScript, so its own code and solution are empty. */
  isPythonOnly: boolean;
}

/** Whether the page may show the learner its solution. */
export const offersSolution = ({ packed, isAssignment }: Exercise): boolean => !packed && !isAssignment;

export interface Question {
  /** The key of the learner's answer in storage. By default that is the question's text. */
  id?: string;
  question: string;
  choices: { text: string; why: string; right?: boolean }[];
}

export type Block =
  | Example
  | Exercise
  | (Placed & { type: 'explorer'; kind: ItemKind; names: string[]; args: JsonObject })
  | (Placed & { type: 'exchange'; requests: Request[] })
  | (Placed & { type: 'quiz'; questions: Question[] })
  | (Placed & { type: 'glossary'; terms: Record<string, string> });

export const exercisesOf = ({ blocks }: Lesson): Exercise[] =>
  blocks.filter((block) => block.type === 'exercise');

/** Why a course cannot be read: the file, the line where there is one, and the cause. */
export class CourseError extends Error {
  constructor(
    readonly file: string,
    readonly line: number | undefined,
    readonly reason: string,
  ) {
    super(`${file}${line === undefined ? '' : `, line ${line}`}: ${reason}`);
  }
}

export function slugOf(text: string): string {
  const words = text
    .normalize()
    .toLowerCase()
    .match(/[\p{L}\p{M}\p{N}]+/gu);
  return words?.join('-') ?? '';
}

/** `wanted`, or else the first of `wanted-2`, `wanted-3`… that is free. */
export function freeId(wanted: string, isTaken: (id: string) => boolean): string {
  let id = wanted;
  for (let count = 2; isTaken(id); count++) id = `${wanted}-${count}`;
  return id;
}

/** What `mcp-lab course serve` tells its page after each save. */
export interface ServedCourse {
  revision: number;
  name: string;
  /** From the last save that could be read. */
  files?: CourseFiles;
  /** What was left out of those files, or not used. */
  notes?: string[];
  /** Why the latest save cannot be read, with the file and line. */
  problem?: string;
}
