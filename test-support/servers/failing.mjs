// Servers that are easy to judge wrongly. Each stands for a kind of problem, and `expect` is the right behaviour.
import { RawJson } from './host.mjs';
import { escapeTags, object, offering, PNG, templates, tide, words } from './parts.mjs';

const eras = ['legacy'];
const HEIGHT = object({ height: { type: 'number' } });

export const failing = {
  'breaks-schema': {
    expect:
      '`call` prints the answer and exits 1, and a case fails even if it expects this very answer: the official client rejects it.',
    methods: offering(tide({ outputSchema: HEIGHT }), () => ({
      ...words('{"height":"2"}'),
      structuredContent: { height: '2' },
    })),
  },
  'unknown-result-type': {
    expect: 'Is no success: a client must take an unknown resultType as invalid.',
    methods: offering(tide(), () => ({ ...words('Soon'), resultType: 'pending' })),
  },
  'url-safe-image': {
    expect:
      'Says that the data is URL-safe base64, where the standard alphabet is required, and does not blame the browser.',
    methods: offering(tide(), () => ({
      content: [
        {
          type: 'image',
          mimeType: 'image/png',
          data: Buffer.concat([Buffer.from(PNG, 'base64'), Buffer.alloc(5, 255)]).toString('base64url'),
        },
      ],
    })),
  },
  'number-cursor': {
    expect: '`snapshot` and `diff` exit 2, and an earlier file stays: the list was not read in full.',
    methods: {
      'tools/list': ({ cursor }) =>
        cursor ? { tools: [tide({ name: 'moon' })] } : { tools: [tide()], nextCursor: 2 },
    },
  },
  'long-ids': {
    expect:
      '`call … gauge=9007199254740993` sends that number on every Node, and `list`, `snapshot` and `diff` keep both values apart.',
    methods: {
      ...offering(),
      'tools/list': () =>
        new RawJson(
          '{"tools":[{"name":"tide","inputSchema":{"type":"object","properties":{"gauge":{"type":"integer","enum":[9007199254740992,9007199254740993]}}}}]}',
        ),
    },
    eras,
  },
  anchor: {
    expect: '`call … hours=5` sends a number, and the form has a number field.',
    methods: offering(
      tide({
        inputSchema: {
          ...object({ hours: { $ref: '#count' } }),
          $defs: { count: { $anchor: 'count', type: 'integer' } },
        },
      }),
    ),
  },
  'safe-sections': {
    expect:
      'No error and no warning, and Trace says Held: the value cannot leave its tags, whatever rules or headings lie outside them.',
    methods: templates({
      triage: [
        { mail: 'The mail' },
        ({ mail }) =>
          `You triage mail.\n\n---\n\n<mail>\n${escapeTags(mail)}\n</mail>\n\n---\n\nAnswer with one label.`,
      ],
    }),
  },
  'python-pattern': {
    expect: 'Info only: the pattern works in the server, and no host compiles an input schema’s.',
    methods: offering(
      tide({
        inputSchema: object({ port: { type: 'string', description: 'A port', pattern: '(?i)^[a-z]{3}$' } }),
      }),
    ),
  },
};
