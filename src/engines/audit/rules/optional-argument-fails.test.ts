import { test } from 'vitest';
import { RpcError } from '#test-support/servers/host.mjs';
import { refuse, SOUND, template } from '#test-support/servers/templates.mjs';
import { expectAll } from '#test-support/analysed';

const RULE = 'optional-argument-fails';

const python = (message) => Promise.reject(new RpcError(0, `Error rendering prompt${message}`));

test('warns of a Get that the definition allows and the server fails', () =>
  expectAll(RULE, 'warning', {
    throws: template(['lang?'], ({ lang }) => lang.toUpperCase()),
    second: template(['text', 'a?', 'b?'], ({ text, b }) => text + b.trim()),
    onlyTogether: template(['a?', 'b?'], ({ a, b }) => (a ?? b).trim()),
    onlyWithOther: template(['a?', 'b?'], ({ a, b }) => (a ? b.trim() : 'All')),
    http: template(['a?'], ({ a }, { res }) => a ?? (res.writeHead(500).end('Oops') && '')),
    none: template(['a?', 'b?'], ({ a, b }) => a ?? b ?? python(": 'NoneType' object has no attribute 'x'")),
    masked: template(['text', 'a?'], ({ a }) => a ?? python('.')),
    required: template(['a?'], ({ a }) => a ?? refuse('a is required')),
  }));

test('only advises where the refusal may be meant', () =>
  expectAll(RULE, 'info', {
    forSomeValues: template(['mode', 'a?'], ({ a }) => a ?? refuse('This mode needs a')),
    either: template(['a?', 'b?'], ({ a, b }) => a ?? b ?? python(': Give a or b')),
  }));

test('passes defaults, and arguments that depend on each other', () =>
  expectAll(RULE, 'nothing', {
    SOUND,
    fallback: template(['lang?'], ({ lang = 'en' }) => lang.toUpperCase()),
    either: template(['a?', 'b?'], ({ a, b }) => a ?? b ?? refuse('Give a or b')),
    pair: template(['from?', 'to?'], ({ from, to }) => (!from === !to ? 'Fine' : refuse('Give both'))),
  }));
