import type { Course, Lesson, Question } from '@/course/course';

export const questionsOf = ({ blocks }: Lesson): Question[] =>
  blocks.flatMap((block) => (block.type === 'quiz' ? block.questions : []));

/** A course of the site has a suffix only in a browser that has imported another of its id. */
export const sharedIdOf = ({ id }: Course): string => id.replace(/\.site$/, '');
