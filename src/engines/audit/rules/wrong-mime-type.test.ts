import { expect, test } from 'vitest';
import { resource } from '#test-support/servers/definitions.mjs';
import { auditCalling, reader } from '#test-support/called';

const image = (mimeType, bytes) =>
  reader({}, () => ({ content: [{ type: 'image', mimeType, data: btoa(bytes) }] }));

test('finds content of another type, in tools and in resources', async () => {
  const contents = {
    'a://json': { mimeType: 'application/json; charset=utf-8', text: '{"a": 1}' },
    'a://repr': { mimeType: 'application/json', text: "{'a': 1}" },
    'a://lines': { mimeType: 'application/x-ndjson', text: '{}\n{}' },
    'a://pdf': { mimeType: 'application/pdf', blob: btoa('<html>') },
  };
  const tools = {
    png: image('image/png', '\x89PNG\r\n'),
    avif: image('image/avif', 'anything'),
    jpeg: image('image/jpeg', '\x89PNG\r\n'),
  };
  const { of } = await auditCalling(tools, {
    lists: { resources: Object.keys(contents).map((uri) => resource(uri)) },
    methods: { 'resources/read': ({ uri }) => ({ contents: [{ uri, ...contents[uri] }] }) },
  });
  expect(of('wrong-mime-type').map((one) => one.tool ?? one.resource)).toEqual([
    'jpeg',
    'a://repr',
    'a://pdf',
  ]);
});
