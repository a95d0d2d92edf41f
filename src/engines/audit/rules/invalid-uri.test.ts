import { expect, test } from 'vitest';
import { resource, resourceTemplate } from '#test-support/servers/definitions.mjs';
import { linesOn } from '#test-support/audited';

const linesOf = (uris, templates) =>
  linesOn('invalid-uri', {
    resources: uris.map((uri) => resource(uri)),
    resourceTemplates: templates.map(resourceTemplate),
  });

test('finds malformed URIs and templates', async () => {
  const uris = {
    'notes.txt': 'no scheme',
    'file:///my notes': '%20',
    'file:///100%': '%25',
    'file:///C:\\a': '%5C',
    'x://{id}': 'templates/list',
    'db://host:table': 'digits',
    'x:/a[1]': '%5B',
    'x:a#b#c': '%23',
  };
  const templates = {
    'x://{id': 'no matching brace',
    'x://{}': 'needs a name',
    'x://{a b}': 'needs a name',
    '/users/{id}': 'no scheme',
    'x://a b/{id}': '%20',
  };
  expect(await linesOf(Object.keys(uris), Object.keys(templates))).toEqual(
    Object.values({ ...uris, ...templates }).map((words) => expect.stringMatching(`^error .*${words}`)),
  );
});

test('passes sound ones, and only advises on letters outside ASCII', async () => {
  const uris = [
    'file:///C:/a%20b',
    'urn:isbn:1',
    'config://',
    'postgres://ann@[::1]:5432/db?a=b#c',
    'my+app://a_b/c:d',
    'file:///é',
  ];
  const templates = [
    'file:///{+path}',
    'x://{a,b}{/c*}{?d,e:3}',
    '{scheme}://a',
    '{+uri}',
    'x://{host}:{port}/é/{a.b}',
  ];
  expect(await linesOf(uris, templates)).toEqual([expect.stringMatching('^info file:///é')]);
});

test('reads a template of 5 MB', async () => {
  expect(await linesOf([], [`x:{${'a'.repeat(5e6)}}`])).toEqual([]);
});
