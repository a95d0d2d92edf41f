import { checkExercise, runExample, type Verdict } from './check';
import type { Block, Course, Lesson } from './course';

/** Something that must be so for a course to be sound. */
export interface Claim {
  lesson: Lesson;
  line: number;
  text: string;
  /** Resolves with why it is not so, or with nothing. */
  test: () => Promise<string | undefined>;
}

const whyNot = ({ isPass, headline, problem }: Verdict): string | undefined =>
  isPass ? undefined : [headline, problem?.message].filter(Boolean).join(' ');

function claimsOfBlock(block: Block): Pick<Claim, 'text' | 'test'>[] {
  if (block.type === 'example')
    return [
      {
        text: `The example “${block.title}” ${block.expected === undefined ? 'runs' : 'matches its output'}`,
        test: async () => whyNot(await runExample(block, block.code)),
      },
    ];
  if (block.type !== 'exercise') return [];
  return [
    {
      text: `The starter of “${block.title}” fails`,
      test: async () =>
        (await checkExercise(block, block.code)).isPass ? 'It passes, so there is nothing to do.' : undefined,
    },
    {
      text: `The solution of “${block.title}” passes`,
      test: async () => whyNot(await checkExercise(block, block.solution)),
    },
    ...block.wrong.map((code, index) => ({
      text: `Wrong answer ${index + 1} to “${block.title}” fails`,
      async test() {
        const verdict = await checkExercise(block, code);
        if (verdict.problem) return `It does not run, so it tests nothing. ${verdict.problem.message}`;
        return verdict.isPass ? 'It passes, so the check is too weak.' : undefined;
      },
    })),
  ];
}

export function claimsOf({ lessons }: Course): Claim[] {
  return lessons.flatMap((lesson) =>
    lesson.blocks.flatMap((block) =>
      claimsOfBlock(block).map((claim) => ({ ...claim, lesson, line: block.line })),
    ),
  );
}
