import { z } from 'zod';
import { readVersionedFile } from '@/core/json/versioned-file';
import { report, type Tap } from '@/core/mcp';

export const WIRE_FORMAT = {
  id: 'mcp-lab-wire',
  noun: 'an export of the Wire',
  latest: 1,
  advice: 'Export the Wire again.',
};

const headers = z.array(z.tuple([z.string(), z.string()]));
const entry = z.object({
  id: z.number().catch(0),
  at: z.iso.datetime({ offset: true }),
  kind: z.enum(['request', 'notification', 'http', 'stray', 'note']),
  method: z.string(),
  target: z.string().optional(),
  rpcId: z.union([z.string(), z.number()]).optional(),
  process: z.string().optional(),
  text: z.string(),
  reply: z.object({ text: z.string(), ms: z.number(), errorCode: z.number().optional() }).optional(),
  incidents: z
    .array(z.object({ type: z.literal('printed'), line: z.string() }))
    .optional()
    .catch(undefined),
  ending: z.string().optional(),
  isToolError: z.boolean().optional(),
  isCancelled: z.boolean().optional(),
  http: z
    .object({
      method: z.string(),
      url: z.string().refine((url) => URL.canParse(url)),
      requestHeaders: headers,
      status: z.number().optional(),
      responseHeaders: headers.optional(),
      isRelayed: z.boolean().optional(),
      networkError: z.object({ code: z.string().optional() }).optional(),
    })
    .optional(),
});
const exportSchema = z.object({
  entries: z.array(entry.extend({ from: z.enum(['client', 'server']) })),
  appEntries: z.array(entry.extend({ from: z.enum(['app', 'host']) })).default([]),
  stderr: z.array(z.string()).optional(),
});

/** Passes each exchange in the file to the tap. Returns why it could not, if so. */
export function readWireExport(text: string, tap: Tap): string | undefined {
  const file = readVersionedFile(text, WIRE_FORMAT);
  if (file.problem !== undefined) return file.problem;
  const { data, error } = exportSchema.safeParse(file.value);
  if (!data)
    return `It is damaged at ${error.issues[0]?.path.join('.') || 'its start'}, which is missing or wrong. ${WIRE_FORMAT.advice}`;

  const all = [...data.entries, ...data.appEntries].toSorted((a, b) => a.id - b.id);
  // Replies are passed on in the order of time, so that the diagram has them in their places.
  const steps = all.flatMap(({ at: sentAt, reply, ending, isToolError, ...fields }) => {
    const at = Date.parse(sentAt);
    const failure =
      ending === undefined || fields.isCancelled
        ? undefined
        : ({ code: 'as-exported', words: ending } as const);
    let exchange: ReturnType<typeof report> | undefined;
    const send = { at, act: () => (exchange = report(tap, { ...fields, at, failure })) };
    if (!reply) return [send];
    const repliedAt = at + Math.max(0, reply.ms);
    // The host answers a request that it passed on after the server does, often within the same millisecond.
    const wasPassedOn = fields.from === 'app' && !fields.method.startsWith('ui/');
    return [
      send,
      {
        at: repliedAt + (wasPassedOn ? 0.5 : 0),
        act: () => exchange?.answer(reply.text, reply.errorCode, { isToolError, at: repliedAt }),
      },
    ];
  });
  for (const { act } of steps.toSorted((a, b) => a.at - b.at)) act();
  for (const line of data.stderr ?? [])
    report(tap, { from: 'server', kind: 'stray', method: 'stderr', text: line });
  return undefined;
}
