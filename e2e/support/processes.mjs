import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { pathOf } from '../../test-support/paths.mjs';

export const COMMAND = pathOf('dist/cli/mcp-lab.js');
export const EVERYTHING = pathOf('node_modules/@modelcontextprotocol/server-everything/dist/index.js');

export const startNode = (...rest) => startProgram(process.execPath, ...rest);

/** Resolves once the program's output matches `ready`. */
export function startProgram(program, args, ready, options = {}) {
  const child = spawn(program, args, options);
  const closed = new Promise((resolve) => child.on('close', (...outcome) => resolve(outcome)));
  const stop = () => {
    child.kill();
    return closed;
  };
  return new Promise((resolve, reject) => {
    let output = '';
    const read = (chunk) => {
      output += chunk;
      const match = ready.exec(output);
      if (match) resolve({ child, match, stop });
    };
    child.on('error', reject);
    child.stdout.on('data', read);
    child.stderr.on('data', read);
    child.on('close', (code) => reject(new Error(`Exited with ${code} before it was ready:\n${output}`)));
  });
}

/** Runs the built command to its end. */
export async function runCommand(args, options = {}) {
  const child = spawn(process.execPath, [COMMAND, ...args], options);
  const result = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr'])
    child[stream].setEncoding('utf8').on('data', (text) => (result[stream] += text));
  const [code] = await once(child, 'close');
  return { ...result, code };
}

/** Starts `mcp-lab` on a free port. `link` is the address that it printed. */
export async function startCommand(
  args = [],
  { program = COMMAND, port = ['--port', '0'], ...options } = {},
) {
  const started = await startNode(
    [program, '--no-open', ...port, ...args],
    /(http:\/\/127\.0\.0\.1:\d+)\/#\S*token=(\w+)\S*\n/,
    options,
  );
  const [link, origin, token] = started.match;
  return { ...started, link: link.trim(), origin, token };
}

/** Starts `mcp-lab class`. `learners` and `teacher` are the addresses that it printed. */
export async function startClass(folder, args = ['--port', '0'], options = {}) {
  const started = await startNode(
    [COMMAND, 'class', folder, ...args],
    /^Learners: ((\S+)#\S*join=(\S+))\nTeacher: (\S*teacher=(\w+))\n/m,
    options,
  );
  const [, learners, site, code, teacher, teacherToken] = started.match;
  return { ...started, learners, site, code, teacher, teacherToken };
}

/** A port that was free a moment ago. */
export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

/** The reference server has a tool that prints its environment, so it gets a bare one. */
export async function startEverything(transport) {
  const shim = new URL('../servers/loopback-only.mjs', import.meta.url).href;
  const { match, stop } = await startNode(
    ['--import', shim, EVERYTHING, transport],
    /Bound to port (\d+)\n/,
    { env: { PORT: '0' } },
  );
  return { url: `http://127.0.0.1:${match[1]}/${transport === 'sse' ? 'sse' : 'mcp'}`, stop };
}

/** Starts `mcp-lab record` before an HTTP server. `url` is the address for the host. */
export async function startRecorder(file, server) {
  const { match, stop } = await startNode([COMMAND, 'record', file, server, '--port', '0'], /^(http\S+)\n/m);
  return { url: match[1], stop };
}
