// A course as the page uses it. docs/courses.md describes the files that it is read from.
import type { Json, JsonObject } from '@/lib/json';
import type { ItemKind } from '@/mcp/primitives/items';

/** The text of each Markdown file, by its path in the course's folder. */
export type CourseFiles = Record<string, string>;

export interface Course {
  id: string;
  /** Names the learner's work in storage, where `id` does not. */
  workId?: string;
  title: string;
  /** Markdown. */
  introduction: string;
  lessons: Lesson[];
}

export interface Lesson {
  id: string;
  file: string;
  title: string;
  summary?: string;
  /** With the title and the front matter blanked, so that lines keep their numbers. */
  markdown: string;
  blocks: Block[];
}

export type CodeLanguage = 'javascript' | 'typescript';

interface Placed {
  /** Of the fence that it replaces. */
  line: number;
  /** The last line that belongs to it, such as the end of an example's expected output. */
  lastLine: number;
}

interface WithCode extends Placed {
  /** Names the learner's work in storage. */
  id: string;
  title: string;
  language: CodeLanguage;
  code: string;
}

export interface Example extends WithCode {
  type: 'example';
  expected?: string;
}

export interface Request {
  send: string;
  params?: JsonObject;
}

/** One request to a learner's server, and patterns for its reply. */
export interface Step extends Request {
  should: string;
  result?: Json;
  text?: Json;
  error?: number;
}

export interface Exercise extends WithCode {
  type: 'exercise';
  solution: string;
  /** Plausible answers that the check must refuse. */
  wrong: string[];
  hints: string[];
  check: { value: Json } | { steps: Step[] };
}

export interface Question {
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

/** Why a course cannot be read: the file, the line where there is one, and the cause. */
export class CourseError extends Error {
  constructor(file: string, line: number | undefined, cause: string) {
    super(`${file}${line === undefined ? '' : `, line ${line}`}: ${cause}`);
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
