import { createContext, useContext } from 'react';
import { z } from 'zod';
import type { Block, Course, Lesson, Question } from '@/course/course';
import { Collection, useAllStored, useStored } from '@/stores/storage';

/** What a learner has written, where it differs from the lesson's own code. */
const lessonCode = new Collection('lesson-code', z.string());
/** The code that Show solution and Reset took out of each editor, oldest first. */
const replacedCode = new Collection('replaced-code', z.array(z.string()));
const MOST_UNDOS = 10;
/** The text of the choice that was picked for each question. */
export const answers = new Collection('answer', z.string());
/** Tasks that have been done. One that is done stays done. */
export const progress = new Collection('progress', z.literal(true));

/** The task of a lesson that asks for nothing but to be opened. */
export const READING = 'read';

const taskOfCode = ({ id }: { id: string }): string => `code:${id}`;
export const taskOfQuestion = ({ question }: Question): string => `quiz:${question}`;
export const recordId = (course: Course, lesson: Lesson, task: string): string =>
  JSON.stringify([course.id, lesson.id, task]);

/** Gives the id under which a task of the lesson on screen is stored. */
export const RecordIdContext = createContext((task: string): string => task);

function gradedTasks(block: Block): string[] {
  if (block.type === 'quiz') return block.questions.map(taskOfQuestion);
  return block.type === 'exercise' ? [taskOfCode(block)] : [];
}

/** Its exercises and questions; failing those its examples; failing those, reading it. */
export function tasksOf({ blocks }: Lesson): string[] {
  const examples = blocks.filter((block) => block.type === 'example').map(taskOfCode);
  return [blocks.flatMap(gradedTasks), examples].find((tasks) => tasks.length > 0) ?? [READING];
}

export interface Standing {
  done: number;
  total: number;
  isDone: boolean;
}

export function useStandings(course: Course): (lesson: Lesson) => Standing {
  useAllStored(progress);
  return (lesson) => {
    const tasks = tasksOf(lesson);
    const done = tasks.filter((task) => progress.get(recordId(course, lesson, task))).length;
    return { done, total: tasks.length, isDone: done === tasks.length };
  };
}

export interface CodeTask {
  code: string;
  setCode: (code: string) => void;
  /** Sets other code, in a way that `undo` takes back, even after a reload. */
  replace: (code: string) => void;
  undo?: () => void;
  isDone: boolean;
  markDone: () => void;
}

export function useCodeTask(block: { id: string; code: string; solution?: string }): CodeTask {
  const id = useContext(RecordIdContext)(taskOfCode(block));
  const code = useStored(lessonCode, id) ?? block.code;
  const replaced = useStored(replacedCode, id) ?? [];
  const previous = replaced.at(-1);
  const isOwn = code !== block.code && code !== block.solution;
  const setCode = (text: string): void => lessonCode.set(id, text === block.code ? undefined : text);
  const swapIn = (text: string, history: string[]): void => {
    replacedCode.set(id, history.length > 0 ? history.slice(-MOST_UNDOS) : undefined);
    setCode(text);
  };
  return {
    code,
    setCode,
    replace: (other) => (other === code ? undefined : swapIn(other, [...replaced, code])),
    // Code of the learner's own goes to the back of the line, where more presses reach it again.
    undo:
      previous === undefined
        ? undefined
        : () => swapIn(previous, [...(isOwn ? [code] : []), ...replaced.slice(0, -1)]),
    isDone: useStored(progress, id) === true,
    markDone: () => progress.set(id, true),
  };
}
