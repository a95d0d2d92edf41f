// What only the page's frame can show. src/node/course/python-sandbox.test.ts has the rest.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, test } from './support/fixtures';
import { closeServer } from '../test-support/servers/close-server.mjs';

/** Python's start takes several times as long on a busy machine. */
const AFTER_BOOT = { timeout: 90_000 };
test.slow();

const status = (lab) => lab.page.getByRole('status', { name: 'Server' });

/** A server whose own code starts on line 3. */
const serverWith = (body) => `from mcp.server import MCPServer\nmcp = MCPServer("mine")\n${body}\nmcp.run()`;

async function run(lab, body) {
  const data = Buffer.from(serverWith(body)).toString('base64url');
  await lab.open(`#/playground?code=2.python.${data.length}.${data}`);
  await lab.press('Run');
  await expect(status(lab)).toHaveText('Running', AFTER_BOOT);
}

test('Python stays within its sandbox', async ({ lab, page, own }) => {
  await test.step('Python reaches neither the network, nor storage, nor the page, even through JavaScript', async () => {
    let connections = 0;
    const witness = createServer((_, response) =>
      response.setHeader('access-control-allow-origin', '*').end(),
    );
    await once(witness.on('connection', () => connections++).listen(0, '127.0.0.1'), 'listening');
    await own({ close: () => closeServer(witness) });
    const url = `http://127.0.0.1:${witness.address().port}/`;

    await run(
      lab,
      `import inspect, js, httpx2, urllib.request
from pyodide.code import run_js
url = "${url}"
tries = {
    "httpx2": lambda: httpx2.get(url),
    "async httpx2": lambda: httpx2.AsyncClient().get(url),
    "urllib": lambda: urllib.request.urlopen(url, timeout=1),
    "fetch": lambda: run_js(f"WorkerGlobalScope.prototype.fetch.call(self, '{url}', {{ mode: 'no-cors' }})"),
    "xhr": lambda: run_js(f"{{ const r = new XMLHttpRequest(); r.open('GET', '{url}', false); r.send() }}"),
    "socket": lambda: run_js(f"new Promise((onopen, fail) => Object.assign(new WebSocket('ws{url[4:]}'), {{ onopen, onerror: () => fail(new Error()) }}))"),
    "script": lambda: run_js(f"WorkerGlobalScope.prototype.importScripts.call(self, '{url}')"),
    "module": lambda: run_js(f"import('{url}')"),
    "local": lambda: js.localStorage.length,
    "database": lambda: js.indexedDB.open("keyval-store"),
    "caches": lambda: js.caches.keys(),
    "files": lambda: js.navigator.storage.getDirectory(),
    "page": lambda: js.parent.document.title,
    "promise": lambda: js.Promise.resolve(1),
}
@mcp.prompt()
async def reach() -> str:
    reached = []
    for name, attempt in tries.items():
        try:
            if inspect.isawaitable(result := attempt()):
                await result
            reached.append(name)
        except Exception:
            pass
    return f"origin {js.origin} reached {reached}"`,
    );
    await lab.get('reach');
    await expect(lab.messages).toContainText("origin null reached ['promise']");
    expect(connections).toBe(0);
    // The page itself can reach the witness, so it would have noticed.
    await lab.page.evaluate((address) => fetch(address), url);
    expect(connections).toBeGreaterThan(0);
  });

  await test.step('an endless loop is stopped at its line, and the next Run works', async () => {
    await lab.pasteInEditor(
      serverWith(
        '@mcp.prompt()\ndef spin(times: str) -> str:\n    while times == "ever": pass\n    return "Spun."',
      ),
    );
    await lab.get('spin', { times: 'ever' });
    await expect(page.getByRole('alert').filter({ hasText: 'Line 5' })).toContainText('stopped after 5 s');
    await expect(status(lab)).toHaveText('Stopped');
    await lab.press('Run');
    await expect(status(lab)).toHaveText('Running', AFTER_BOOT);
    await lab.get('spin', { times: 'once' });
    await expect(lab.messages).toContainText('Spun.');
    await expect(page.locator('iframe[title=Sandbox]')).toHaveCount(1);
  });
});
