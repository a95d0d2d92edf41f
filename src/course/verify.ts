import { causeOf } from '@/explain/failures';
import { Connection } from '@/mcp/session/connection';
import type { Item, ItemKind } from '@/mcp/primitives/items';
import { type ListSpec, loadList, PROMPTS, RESOURCES, TEMPLATES, TOOLS } from '@/mcp/primitives/lists';
import { ERROR_CODES } from '@/mcp/protocol';
import { checkExercise, runExample, type Verdict } from './check';
import type { Block, Course, Lesson, Request } from './course';
import { HELPDESK } from './helpdesk';
import { HANDSHAKE } from './judge';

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

async function withHelpdesk(
  test: (connection: Connection) => Promise<string | undefined>,
): Promise<string | undefined> {
  const connection = new Connection(HELPDESK);
  try {
    const failure = await connection.open();
    return failure ? causeOf(failure) : await test(connection);
  } finally {
    connection.close();
  }
}

async function missingItem(
  connection: Connection,
  kind: ItemKind,
  names: string[],
): Promise<string | undefined> {
  const specs: ListSpec<Item>[] = { prompt: [PROMPTS], tool: [TOOLS], resource: [RESOURCES, TEMPLATES] }[
    kind
  ];
  const listings = await Promise.all(specs.map((spec) => loadList(connection, spec)));
  const listed = listings.flatMap(({ items }) => items.map(({ id }) => id));
  for (const name of names.filter((one) => !listed.includes(one))) {
    const isReadable =
      kind === 'resource' && (await connection.request('resources/read', { uri: name })).type === 'result';
    if (!isReadable) return `It has no ${name}, only ${listed.join(', ')}.`;
  }
  return undefined;
}

/** Other errors may be what the diagram is there to show. */
async function unknownMethod(connection: Connection, requests: Request[]): Promise<string | undefined> {
  for (const { send, params = {} } of requests.filter((request) => request.send !== HANDSHAKE)) {
    const reply = await connection.request(send, params);
    if (reply.type === 'error' && reply.error.code === ERROR_CODES.methodNotFound)
      return `It does not know ${send}.`;
  }
  return undefined;
}

function claimsOfBlock(block: Block): Pick<Claim, 'text' | 'test'>[] {
  if (block.type === 'explorer')
    return [
      {
        text: `The built-in server has the ${block.kind} ${block.names.join(' and ')}`,
        test: () => withHelpdesk((connection) => missingItem(connection, block.kind, block.names)),
      },
    ];
  if (block.type === 'exchange')
    return [
      {
        text: 'The built-in server knows each request of the exchange',
        test: () => withHelpdesk((connection) => unknownMethod(connection, block.requests)),
      },
    ];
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
