// The real SDK under Pyodide, in the command's child process. The page runs the same worker.
import { afterEach, beforeAll, describe, expect, test, vi } from 'vitest';
import { Client, type Environment } from '@/core/client/client';
import { ExactJson } from '@/core/json/json';
import { setSandboxHost } from '@/engines/sandbox/host';
import type { Output, Problem } from '@/engines/sandbox/messages';
import { runScript } from '@/engines/sandbox/sandbox';
import { SandboxServer } from '@/engines/sandbox/sandbox-server';
import { inChildProcess } from './child-process';
import { loadPythonFiles } from './python-files';

vi.setConfig({ testTimeout: 120_000 });

const HEAD = `import asyncio, sys, time, anyio
from mcp.server.mcpserver import Context, MCPServer
mcp = MCPServer("mine")`;
/** A server whose own code starts on line 4. */
const serverWith = (body: string, end = 'if __name__ == "__main__":\n    mcp.run()') =>
  `${HEAD}\n${body}\n${end}\n`;
const COUNTER = serverWith(`count = 0
@mcp.tool()
def bump() -> int:
    global count
    count += 1
    return count`);

let download = loadPythonFiles;
const servers: SandboxServer[] = [];
beforeAll(() =>
  setSandboxHost(
    inChildProcess,
    async () => [],
    () => download(),
  ),
);
afterEach(() => servers.splice(0).forEach((server) => server.stop()));

const script = (code: string, author?: string) => runScript({ language: 'python', code, author });

async function printed(code: string, author?: string) {
  const { output, problem } = await script(code, author);
  expect(problem).toBeUndefined();
  return output.map(({ message }) => message).join('\n');
}

function newServer() {
  const output: Output[] = [];
  const stops: Problem[] = [];
  const server = new SandboxServer({
    onOutput: (line) => output.push(line),
    onStopped: (cause) => stops.push(cause),
  });
  servers.push(server);
  return { server, output, stops, load: (code: string) => server.load({ language: 'python', code }) };
}

async function serve(code: string, dialect?: 'modern' | 'legacy', environment?: Environment) {
  const made = newServer();
  expect(await made.load(code)).toBeUndefined();
  const client = new Client({ lines: made.server, dialect }, environment);
  expect(await client.open()).toBeUndefined();
  async function call(name: string, values = {}) {
    const reply = await client.call(name, JSON.stringify(values));
    return reply.type === 'result' ? (reply.result.structuredContent?.result ?? reply.result) : reply;
  }
  return { ...made, client, call };
}

// A boot takes seconds, so the order matters: this test boots the interpreter that the others share.
test('a failed download is a problem, and the next run tries again', async () => {
  download = () => Promise.reject(new Error('Python did not download.'));
  expect((await script('print(1)')).problem).toEqual({ message: 'Python did not download.' });
  download = async () => {
    const files = await loadPythonFiles();
    return { ...files, wasm: files.wasm.slice(0, 1000) };
  };
  expect((await script('print(1)')).problem?.message).toContain('Python did not start');
  download = loadPythonFiles;
  expect(await printed('print(1)')).toBe('1');
});

describe.each(['modern', 'legacy'] as const)('the %s era', (dialect) => {
  test('a tool asks the user twice', async () => {
    const ask = async () => ({ action: 'accept' as const, content: new ExactJson('{"name":"Ada"}') });
    const { call, client } = await serve(
      serverWith(`from typing import Annotated
from pydantic import BaseModel
from mcp.server.mcpserver import Elicit, Resolve
class Who(BaseModel):
    name: str
def first() -> Elicit[Who]:
    return Elicit("Who?", Who)
def second(one: Annotated[Who, Resolve(first)]) -> Elicit[Who]:
    return Elicit(f"Who is with {one.name}?", Who)
@mcp.tool()
def greet(one: Annotated[Who, Resolve(first)], two: Annotated[Who, Resolve(second)]) -> str:
    return f"{one.name} and {two.name}"`),
      dialect,
      { ask },
    );
    expect(await call('greet')).toBe('Ada and Ada');
    expect(client.server?.protocolVersion).toBe(dialect === 'modern' ? '2026-07-28' : '2025-11-25');
  });

  test('progress arrives, and a cancelled call ends', async () => {
    const { client, output } = await serve(
      serverWith(`@mcp.tool()
async def slow(ctx: Context) -> str:
    try:
        await asyncio.sleep(0.01)
        await ctx.report_progress(1, 2)
        await anyio.sleep(1000)
    finally:
        print("ended")`),
      dialect,
    );
    const stop = new AbortController();
    const reply = await client.call('slow', '{}', { signal: stop.signal, onProgress: () => stop.abort() });
    expect(reply.type).toBe('cancelled');
    await expect.poll(() => output, { timeout: 60_000 }).toEqual([{ level: 'log', message: 'ended' }]);
  });

  test('a handler’s exception is told once, with its line, before the reply', async () => {
    const { client, call, output } = await serve(
      serverWith(`from mcp.server.mcpserver.exceptions import ToolError
def divide(n):
    return 1 / n
@mcp.tool()
def tool() -> float:
    return divide(0)
@mcp.prompt()
async def prompt() -> str:
    return {}["key"]
@mcp.resource("a://{b}")
def resource(b: str) -> str:
    return str(int(b))
@mcp.tool()
def wrong() -> int:
    return "text"
@mcp.tool()
def meant(n: int) -> int:
    raise ToolError("No such order")`),
      dialect,
    );
    expect(await call('tool')).toMatchObject({
      isError: true,
      content: [{ text: 'Error executing tool tool' }],
    });
    expect(output.splice(0)).toEqual([
      {
        level: 'error',
        line: 6,
        message: `ZeroDivisionError: division by zero
Traceback (most recent call last):
  File "server.py", line 9, in tool
    return divide(0)
  File "server.py", line 6, in divide
    return 1 / n`,
      },
    ]);
    await client.get('prompt', '{}');
    expect(output.splice(0)).toEqual([{ level: 'error', line: 12, message: "KeyError: 'key'" }]);
    await client.read('a://x');
    expect(output.splice(0)).toMatchObject([
      { line: 15, message: expect.stringMatching(/^ValueError: invalid/) },
    ]);
    await call('wrong');
    expect(output.splice(0)).toMatchObject([{ line: 16, message: expect.stringContaining('valid integer') }]);
    await Promise.all([call('meant', { n: 1 }), call('meant'), call('unknown'), client.get('unknown', '{}')]);
    expect(output).toEqual([]);
  });
});

test('a server has SQLite, a lifespan, logging, and handlers that block', async () => {
  const { call, output } = await serve(
    serverWith(`import logging, sqlite3
from contextlib import asynccontextmanager
@asynccontextmanager
async def lifespan(server):
    await asyncio.sleep(0.01)
    with sqlite3.connect("notes.db") as db:
        db.execute("create table notes (text)")
        yield db
mcp = MCPServer("mine", lifespan=lifespan)
print("starting")
async def shout(text):
    await asyncio.sleep(0.01)
    return text.upper()
@mcp.tool()
def add(text: str, ctx: Context) -> list[str]:
    db = ctx.request_context.lifespan_context
    time.sleep(0.01)
    db.execute("insert into notes values (?)", [asyncio.run(shout(text))])
    print("added", text)
    logging.getLogger(__name__).info("logged")
    return [row[0] for row in db.execute("select * from notes")]`),
  );
  expect(await call('add', { text: 'é😀' })).toEqual(['É😀']);
  expect(output).toMatchObject([
    { level: 'log', message: 'starting' },
    { level: 'note', line: 13, message: expect.stringContaining('file=sys.stderr') },
    { level: 'note', line: 21, message: expect.stringContaining('check_same_thread=False') },
    { level: 'log', message: 'added é😀' },
    { level: 'log', message: 'logged' },
  ]);
});

test.each([
  'def main():\n    mcp.run(transport="stdio")\n    print("after")\nmain()',
  'asyncio.run(mcp.run_stdio_async())',
  'anyio.run(mcp.run_stdio_async)',
  'try:\n    mcp.run()\nexcept KeyboardInterrupt:\n    pass\nfinally:\n    file.close()',
  'def main():\n    with file:\n        mcp.run()\ntry:\n    main()\nexcept:\n    print("failed")',
])('a server may start with %j', async (end) => {
  const body = 'file = open("a.txt", "w")\n@mcp.tool()\ndef write() -> int:\n    return file.write("abc")';
  const { call, output } = await serve(serverWith(body, end));
  expect(await call('write')).toBe(3);
  expect(output).toEqual([]);
});

test('the low-level server runs', async () => {
  const { client } = await serve(`import asyncio
from mcp import types
from mcp.server import Server
from mcp.server.stdio import stdio_server
async def get_prompt(ctx, params):
    return types.GetPromptResult(description=params.name, messages=[])
server = Server("low", on_get_prompt=get_prompt)
async def main():
    async with stdio_server() as (read, write):
        await server.run(read, write, server.create_initialization_options())
asyncio.run(main())`);
  expect(await client.get('any', '{}')).toMatchObject({ result: { description: 'any' } });
});

test('a script runs in order, and gives the value of its last line', async () => {
  const { output, value } = await script(`${HEAD}
from mcp import Client
@mcp.tool()
def add(a: int, b: int) -> int:
    return a + b
async def main():
    await asyncio.sleep(0.01)
    async with Client(mcp) as client:
        return (await client.call_tool("add", {"a": 1, "b": 2})).structured_content
print(asyncio.run(main()), anyio.run(main))
print("no end", end="")
{"a": [None]}`);
  expect(output.map(({ message }) => message)).toEqual(["{'result': 3} {'result': 3}", 'no end']);
  expect(value).toEqual({ shown: "{'a': [None]}", json: '{"a": [null]}' });
  const rewrapped = 'import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer, "utf-8")\nprint("é")';
  expect(await printed(rewrapped)).toBe('é');
  expect(await printed('async def main(): pass\nmain()')).toContain('never awaited');
  expect(await printed('import sys\nprint(1)\nsys.exit(0)\nprint(2)')).toBe('1');
});

test('what replaces cryptography gives the published test vectors', async () => {
  // RFC 5869, case 3, and case 14 of the GCM specification.
  const text = await printed(`from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
print(HKDF(SHA256(), 42, None, None).derive(b"\\x0b" * 22).hex())
sealed = AESGCM(bytes(32)).encrypt(bytes(12), bytes(16), None)
print(sealed.hex())
try:
    AESGCM(bytes(32)).decrypt(bytes(12), sealed, b"other")
except Exception as error:
    print(type(error).__name__)`);
  expect(text.split('\n')).toEqual([
    '8da4e775a563c18f715f802a063c5a31b8a11f5c5ee1879ec3454e5f3c738d2d9d201395faa4b61a96c8',
    'cea7403d4d606b6e074ec5d3baf39d18d0d1c8a799996bf0265b98b5d48ab919',
    'InvalidTag',
  ]);
});

test.each([
  ['from mcp.server.fastmcp import FastMCP', 4, 'for mcp 1.x. In 2.x, FastMCP is called MCPServer'],
  ['from mcp.server import FastMCP', 4, 'for mcp 1.x'],
  ['from mcp.shared.exceptions import McpError', 4, 'import MCPError'],
  ['from mcp.server import Server\nServer("a").list_tools()', 5, 'on_list_tools'],
  ['MCPServer("a", port=8000)', 4, 'an argument of mcp.run()'],
  ['from fastmcp import FastMCP', 4, 'a separate package'],
  ['def f():\n    a = 1\n      b = 2', 6, 'IndentationError: unexpected indent\nIndent'],
  ['def f(:', 4, 'SyntaxError'],
  ['name = input("Name? ")', 4, 'no keyboard'],
  ['import numpy', 4, "No module named 'numpy'\nThe sandbox cannot install"],
  ['mcp.run(transport="streamable-http")', 4, 'serve over stdio'],
  ['mcp.run("sse")', 4, 'serve over stdio'],
  ['mcp.run(transport="http")', 4, 'serve over stdio'],
  ['mcp.list_tools()[0]', 4, 'An await is missing'],
  ['await mcp.list_tools()', 4, 'asyncio.run(main())'],
  ['def f():\n    await g()', 5, 'async def'],
  ['import threading\nthreading.Thread(target=print).start()', 5, 'no threads'],
  ['import subprocess\nsubprocess.run(["ls"])', 5, 'cannot start programs'],
  ['Field()', 4, 'Write: from pydantic import Field'],
  ['@mcp.tool()\ndef f(a: Literal["b"]): pass', 5, 'Write: from typing import Literal'],
  ['import jwt\nfrom cryptography import x509', 5, "No module named 'cryptography'"],
  ['import httpx2\nhttpx2.get("http://example.invalid/")', 5, 'no network'],
  ['raise OSError(23, "Host is unreachable")', 4, 'no network'],
  ['@mcp.tool()\ndef f(a: string): pass', 5, 'write: str'],
  ['a = null', 4, 'write: None'],
  ['a = “b”', 4, 'curly quote'],
  ['pip install mcp', 4, 'a command for a terminal'],
  ['```python', 4, 'Markdown'],
  ["import { z } from 'zod';", 4, 'looks like TypeScript'],
  ['prnt(1)', 4, "Did you mean: 'print'?"],
  ['@mcp.tool\ndef f(): pass', 4, '@tool()'],
  ['def f(): f()\nf()', 4, 'RecursionError'],
  ['sys.exit(3)', 4, 'sys.exit(3)'],
  ['', undefined, 'ended without starting a server'],
])('%j fails with its line and the next step', async (body, line, message) => {
  const problem = await newServer().load(serverWith(body, ''));
  expect(problem?.message).toContain(message);
  expect(problem?.line).toBe(line);
});

test.each(['def', 'async def'])(
  'a next() that finds nothing in a handler with %s has its line',
  async (def) => {
    const { call, output } = await serve(
      serverWith(`@mcp.tool()\n${def} f() -> int:\n    return next(iter([]))`),
    );
    await call('f');
    expect(output).toMatchObject([{ line: 6, message: expect.stringContaining('next() found no item') }]);
  },
);

test.each([
  ['class A:\n    def f(self) -> A: pass', 2, 'Import or define A above it'],
  ['def f(a: List[str]): pass', 1, 'Import or define List above it'],
  ['class A:\n    b: B\nclass B: pass', 2, 'Import or define B above it'],
  ['\ntype A = int', 2, 'Python 3.12'],
  ['try: pass\nexcept KeyError, ValueError: pass', 2, 'Python 3.14'],
])('%j runs, with a note that an older Python refuses it', async (code, line, message) => {
  const { problem, output } = await script(code);
  expect(problem).toBeUndefined();
  expect(output).toEqual([{ level: 'note', line, message: expect.stringContaining(message) }]);
});

test.each([
  'from __future__ import annotations\nclass A:\n    a: A',
  'from typing import *\ndef f(a: List[str]) -> "Later": pass',
  'import typing as t\nclass A:\n    B = int\n    a: t.Annotated[B, lambda v: v, [n for n in "a"]]',
  'def f():\n    a: Unknown = 1',
])('%j gets no note', async (code) => {
  expect(await printed(code)).toBe('');
});

test('the usual ways to set up the streams and signals work', async () => {
  const text = await printed(`import asyncio, io, signal, sys
sys.stdin.reconfigure(encoding="utf-8")
sys.stdout = io.StringIO()
print("hidden")
sys.stdout = sys.__stdout__
async def main():
    asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, print)
    print("shown")
asyncio.run(main())`);
  expect(text).toBe('shown');
});

test('a missing return, a number for text and a tool below mcp.run() are pointed out', async () => {
  const body = '@mcp.tool()\ndef silent() -> str: pass\n@mcp.tool()\ndef price() -> str: return 49';
  const { call, output } = await serve(serverWith(body, 'mcp.run()\n@mcp.tool()\ndef late(): pass'));
  await call('silent');
  await call('price');
  expect(output).toMatchObject([
    { level: 'note', line: 9, message: expect.stringContaining('Move mcp.run() to the end') },
    { level: 'error', line: 4, message: expect.stringContaining('a missing return') },
    { level: 'error', line: 6, message: expect.stringContaining('str(value)') },
  ]);
});

test('a call that is never awaited is pointed out', async () => {
  const { call, output } = await serve(
    serverWith('@mcp.tool()\nasync def f(ctx: Context) -> int:\n    ctx.report_progress(1)\n    return 1'),
  );
  await call('f');
  expect(output).toMatchObject([{ line: 6, message: expect.stringContaining('An await is missing') }]);
});

test('a failed load leaves the earlier code serving, and a good one starts afresh and ends its tasks', async () => {
  const { call, load, client } = await serve(COUNTER);
  expect(await call('bump')).toBe(1);
  expect(await load(serverWith('1 / 0'))).toMatchObject({ line: 4 });
  expect(await call('bump')).toBe(2);

  const withTask = `import js
async def background():
    try:
        await asyncio.sleep(1000)
    finally:
        js.taskEnded = True
async def main():
    task = asyncio.create_task(background())
    await mcp.run_stdio_async()`;
  expect(await load(serverWith(withTask, 'asyncio.run(main())'))).toBeUndefined();
  expect(await printed('import js\nprint(hasattr(js, "taskEnded"))')).toBe('False');
  expect(await load(COUNTER)).toBeUndefined();
  expect(await printed('import js\nprint(hasattr(js, "taskEnded"))')).toBe('True');
  await client.open();
  expect(await call('bump')).toBe(1);
});

test('runs that overlap each keep their own patches, settings, files and modules', async () => {
  const look = `import builtins, gc, json, logging, os, random, sqlite3, string, sys
from mcp.server import MCPServer
def look() -> str:
    return repr([json.loads("1"), hasattr(builtins, "extra"), hasattr(MCPServer, "extra"), string.digits,
        os.environ.get("KEY"), os.getcwd(), os.listdir("/tmp"), os.path.exists("/data"), "helper" in sys.modules,
        logging.getLogger("a").level, len(logging.root.handlers), sys.getrecursionlimit(), len(sys.path),
        gc.isenabled(), os.umask(0o77), sys.gettrace() is None, sys.get_int_max_str_digits(), len(sqlite3.adapters)])`;
  const clean = await printed(`${look}\nprint(look())`);
  const { call } = await serve(
    serverWith(`${look}
json.loads = lambda text: "patched"
builtins.extra = MCPServer.extra = 1
string.digits = ""
os.environ["KEY"] = "set"
open("helper.py", "w").close()
import helper
open("/tmp/left", "w").close()
os.mkdir("/data")
os.chdir("/data")
logging.getLogger("a").setLevel(10)
sys.setrecursionlimit(500)
sys.path.append("/data")
gc.disable()
os.umask(0o77)
sys.settrace(lambda *event: None)
sys.set_int_max_str_digits(640)
sqlite3.register_adapter(bool, str)
mcp.tool()(look)`),
  );
  const own = await call('look');
  expect(own).toMatch(/^\['patched', True, True, '', 'set', '\/data', \['left'\], True, True, 10, 1, 500,/);
  expect(await printed(`${look}\nprint(look())`)).toBe(clean);
  expect(await call('look')).toBe(own);
});

test('the code has none of the machine’s files, processes or environment', async () => {
  const text = await printed(`import js, os
from pyodide.code import run_js
print(os.path.exists(${JSON.stringify(process.execPath)}), os.system("true") == 0, js.process, js.require)
import asyncio
async def main():
    print(await run_js("import('node:process').then(({ env }) => Object.keys(env).length, () => 0)"))
    for attempt in "import('node:fs').then(fs => fs.readdirSync('.'))", "import('node:child_process').then(c => c.spawnSync('true'))":
        try:
            await run_js(attempt)
        except Exception as error:
            print("dynamic import" in str(error))
asyncio.run(main())`);
  expect(text).toBe('False False None None\n0\nTrue\nTrue');
});

test('200 runs leave nothing behind', async () => {
  const { load, client, call } = await serve(COUNTER);
  async function objectsAfter(runs: number) {
    for (let run = 0; run < runs; run++) {
      await load(COUNTER);
      await client.open();
      expect(await call('bump')).toBe(1);
    }
    return Number(await printed('import gc\ngc.collect()\nprint(len(gc.get_objects()))'));
  }
  const before = await objectsAfter(20);
  expect((await objectsAfter(200)) - before).toBeLessThan(2000);
});

test('the SDK’s models are built at their first use, and a learner’s at once', async () => {
  const code = `import mcp_types, pydantic, pydantic_core
class Mine(pydantic.BaseModel):
    name: str
print(mcp_types.Root.__pydantic_complete__, Mine.__pydantic_complete__, pydantic.TypeAdapter(int).pydantic_complete)
listed = mcp_types.ListRootsResult.model_validate({"roots": [{"uri": "file:///a"}]})
print(pydantic_core.to_json(listed.roots, exclude_none=True).decode())`;
  const { output } = await runScript({ language: 'python', code });
  expect(output.map(({ message }) => message)).toEqual(['False True True', '[{"uri":"file:///a"}]']);
});

test('pruning and compiling keep the libraries that learners use', async () => {
  const code = `import datetime, doctest, importlib.metadata, pydoc, sqlite3, zoneinfo
import httpx2, jsonschema, mcp.client, pydantic.v1
print(datetime.datetime(2026, 7, 1, tzinfo=zoneinfo.ZoneInfo("Europe/Paris")).isoformat())
print(jsonschema.Draft202012Validator({"type": "string"}).is_valid(1), importlib.metadata.version("mcp")[0])`;
  const { problem, output } = await runScript({ language: 'python', code });
  expect(problem).toBeUndefined();
  expect(output.map(({ message }) => message)).toEqual(['2026-07-01T00:00:00+02:00', 'False 2']);
});

const MARK = 'import js\nprint(hasattr(js, "mark"))\njs.mark = 1';

test('another author gets another interpreter, which can crash alone', async () => {
  const { call } = await serve(COUNTER);
  await printed(MARK);
  expect(await printed(MARK, 'a link')).toBe('False');
  expect(await printed(MARK, 'a link')).toBe('True');
  expect((await script('import os\nos._exit(1)', 'a link')).problem?.message).toContain('crashed Python');
  expect(await call('bump')).toBe(1);
});

test('code past a limit is stopped at its line, another server goes on, and the next run has a new interpreter', async () => {
  const other = await serve(COUNTER);
  await other.call('bump');
  await printed(MARK);
  const cases = [
    ['while True: pass', 'stopped after 5 s'],
    ['time.sleep(100)', 'stopped after 5 s'],
    ['[bytes(10_000_000) for _ in range(60)] and time.sleep(100)', 'MB of memory'],
  ] as const;
  // All start before the first is stopped, and so share the interpreter.
  const started = await Promise.all(
    cases.map(async ([line, message]) => ({
      message,
      ...(await serve(serverWith(`@mcp.tool()\ndef spin() -> int:\n    ${line}`))),
    })),
  );
  const { problem } = await script('import asyncio\nasyncio.run(asyncio.Event().wait())');
  expect(problem?.message).toContain('an await that never ends');
  for (const { call, stops, message } of started) {
    expect(await call('spin')).toMatchObject({ failure: { code: 'sandbox-stopped' } });
    expect(stops).toEqual([{ line: 6, message: expect.stringContaining(message) }]);
  }
  expect(await other.call('bump')).toBe(2);
  expect(await printed(MARK)).toBe('False');
});

test('code that cannot be interrupted is stopped with its interpreter', async () => {
  const other = await serve(COUNTER);
  const [{ problem }, waiting] = await Promise.all([
    script('import itertools\nmax(itertools.repeat(1))'),
    printed('print(1)'),
  ]);
  expect(waiting).toBe('1');
  expect(problem?.message).toContain('stopped after 5 s');
  expect(other.stops).toEqual([{ message: expect.stringContaining('had to restart') }]);
});
