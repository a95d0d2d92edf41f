// The test beside this file checks each claim against the official clients.
import { isObject, objectOf } from '@/core/json/json';
import { pathOf, pathText } from '@/core/json/json-nodes';
import { type Item, MODERN_VERSION, type Tool, TOOLS } from '@/core/mcp';
import { draftOf } from '@/core/schema/drafts';
import { SchemaReading, shown } from '@/core/schema/soundness';
import { Prober } from '@/engines/probing/prober';
import { listForAudit } from '../lists';
import { about, type Hit, type Detection, type Rule, type ServerContext, specification } from '../rule';
import { firstFew } from '../texts';

const OLDER_HOSTS = 'Hosts on the official TypeScript SDK 1.x';
const WHOLE_LIST = `${OLDER_HOSTS} reject the whole list of tools because of this.`;

function* booleanProperties({ definition }: Item): Iterable<Detection> {
  for (const key of ['inputSchema', 'outputSchema'])
    for (const [name, schema] of Object.entries(objectOf(objectOf(definition[key]).properties)))
      if (typeof schema === 'boolean')
        yield {
          message: `${key}.properties.${name} is ${schema}, which JSON Schema allows. ${WHOLE_LIST}`,
          fix: 'Write {} in the place of true. In the place of false, write {"not": {}} or leave the property out.',
          argument: key === 'inputSchema' ? name : undefined,
        };
}

/** What only 2026-07-28 allows. For a server on an older revision, `invalid-schema` reports the root. */
function* newerForms(tool: Item): Iterable<Detection> {
  yield* booleanProperties(tool);
  const { outputSchema } = tool.definition;
  if (isObject(outputSchema) && outputSchema.type !== 'object')
    yield {
      message: `outputSchema.type is ${shown(outputSchema.type)} before ${MODERN_VERSION} too, where it must be "object". ${WHOLE_LIST}`,
      fix: 'For older clients, wrap the value in an object, or leave the output schema out.',
    };
}

/** Both clients compile an output schema with Ajv, which refuses more than JSON Schema does. */
function* uncompiledOutput({ outputSchema }: Tool): Iterable<Detection> {
  if (!outputSchema) return;
  const keywords = draftOf(outputSchema)?.keywords;
  if (!keywords)
    return yield {
      message: `outputSchema is in the dialect ${shown(outputSchema.$schema)}. Hosts on the official TypeScript SDK 2.x refuse every call of this tool.`,
      fix: 'Write the schema in JSON Schema 2020-12.',
    };
  // Ajv compiles a definition only where it is used.
  const isCompiled = (path: unknown[]): boolean =>
    path.every((key, at) => at === 0 || (at % 2 === 0 ? true : key === 'properties'));
  for (const [schema, node] of new SchemaReading({ value: outputSchema, key: 'outputSchema' }, keywords)
    .schemas) {
    const what =
      ('id' in schema && 'has "id", where "$id" belongs') ||
      ('nullable' in schema && !('type' in schema) && 'has "nullable" and no "type"');
    if (what && isCompiled(pathOf(node)))
      yield {
        message: `${pathText(pathOf(node))} ${what}. ${WHOLE_LIST} Hosts on 2.x refuse every call of this tool.`,
        fix: 'Take that keyword out. To allow null, add "null" to the type.',
      };
  }
}

/** Asks as an older host does, since a server may give that one another list. */
async function* asOlderHost(context: ServerContext): AsyncIterable<Hit> {
  const { prober, otherLists, openAnother, signal, skip } = context;
  const what = `Hosts before ${MODERN_VERSION}`;
  if (!openAnother) return skip(what, 'That needs a process of its own, which mcp-lab check can start.');
  const { client, open, close } = await openAnother({ dialect: 'legacy' });
  const hangUp = (): void => client.close();
  signal?.addEventListener('abort', hangUp);
  try {
    if (await open()) {
      const entry = client.wire.entries().findLast(({ method }) => method === 'initialize');
      const isRefused =
        entry?.reply?.errorCode !== undefined && [200, 400, 404].includes(entry.http?.status ?? 200);
      if (!isRefused) return skip(what, 'A second connection got no answer to initialize.');
      return yield {
        severity: 'info',
        message: `The server refuses initialize, so it supports only ${MODERN_VERSION}. ${OLDER_HOSTS} cannot connect, nor can any other host that knows only an older revision.`,
        fix: 'If those hosts matter to you, serve the older revisions too. The official SDKs can serve both.',
        entry,
      };
    }
    const tools = otherLists.flatMap(({ items }) => items.filter(({ kind }) => kind === 'tool'));
    if (tools.every((tool) => [...newerForms(tool)].length === 0)) return;
    const why = (): string => 'The audit reads the list that an older host gets.';
    const own = new Prober(client, { signal, why });
    const { definitions } = await listForAudit(own, TOOLS);
    prober.sent += own.sent;
    for (const definition of definitions)
      for (const detection of firstFew(newerForms(definition.item)))
        yield { ...about(definition), ...detection };
  } finally {
    signal?.removeEventListener('abort', hangUp);
    await close();
  }
}

export const incompatibleHosts: Rule = {
  id: 'incompatible-hosts',
  severity: 'error',
  finds: 'A revision, a list or a schema that hosts on the official SDK 1.x or 2.x cannot work with',
  fix: 'Use only what both versions of the official client accept.',
  lesson: 'basics/handshake',
  lessonFor: { tool: 'tools/input-schemas' },
  source: specification('basic/versioning#compatibility-matrix'),
  onServer: (context) =>
    context.server.dialect === 'modern' && context.isWhole && !context.prober.halted
      ? asOlderHost(context)
      : [],
  *onDefinition({ item, server }) {
    if (item.kind !== 'tool') return;
    if (server.dialect !== 'modern') yield* firstFew(booleanProperties(item));
    yield* firstFew(uncompiledOutput(item));
  },
};
