// What a learner's code can import.
import * as sdk from '@modelcontextprotocol/server';
import * as tasks from '@modelcontextprotocol/server/ext/tasks';
import * as zod from 'zod';
import { RENAMED, REQUEST_SCHEMAS, SDK_ONE_PATHS, SERVER, SQLITE, STDIO, TASKS } from '../sdk-one';
import { completable, SdkOneServer } from './coaching';
import { serveStdio, StdioServerTransport } from './stdio';

const server = { ...sdk, completable };
const stdio = { serveStdio, StdioServerTransport };
const sdkOne = {
  ...server,
  ...stdio,
  McpServer: SdkOneServer,
  ...REQUEST_SCHEMAS,
  ...Object.fromEntries(Object.entries(RENAMED).map(([old, name]) => [old, server[name]])),
};

const MODULES = new Map<string, object>([
  [SERVER, server],
  [STDIO, stdio],
  [TASKS, tasks],
  ['zod', zod],
  ['zod/v4', zod],
  ...SDK_ONE_PATHS.map((path): [string, object] => [`@modelcontextprotocol/sdk/${path}`, sdkOne]),
]);

/** Modules that only some code needs, and that are made at their first import. */
const lazyModules = new Map<string, () => object>();

export function addModule(name: string, make: () => object): void {
  lazyModules.set(name, make);
}

function moduleNamed(name: string): object | undefined {
  const made = MODULES.get(name) ?? lazyModules.get(name)?.();
  if (made) MODULES.set(name, made);
  return made;
}

function adviceOn(name: string): string {
  if (name.startsWith('zod')) return "Write: import { z } from 'zod';";
  if (/^(axios|node-fetch|undici|got|ky|superagent)$/.test(name))
    return 'Use fetch, which needs no import, as in: const response = await fetch(url);';
  if (name.startsWith('dotenv')) return 'The variables are in process.env already. Remove this import.';
  if (name.includes('sqlite'))
    return `For SQLite, write: import initSqlJs from '${SQLITE}'; const db = new (await initSqlJs()).Database();`;
  if (/express|hono|fastify|https?$|streamableHttp|sse|protocol\/node/.test(name))
    return `There is no network here, so serve over stdio. Write: import { serveStdio } from '${STDIO}'; and end with: serveStdio(() => server);`;
  return `You can import from '${SERVER}', '${STDIO}', 'zod' and '${SQLITE}'. Keep data in the code itself, or download the project from the playground and run it under Node.`;
}

export function requireModule(name: string): object {
  const exported = moduleNamed(name.replace(/\.js$/, ''));
  if (!exported) throw new Error(`'${name}' cannot be imported in the sandbox. ${adviceOn(name)}`);
  const withMarks = { ...exported, __esModule: true, then: undefined };
  return new Proxy(withMarks, {
    get(target, key): unknown {
      if (key in target || typeof key === 'symbol') return Reflect.get(target, key);
      const home = [...MODULES].find(([, other]) => key in other)?.[0];
      const advice = home && key !== 'default' ? ` Write: import { ${key} } from '${home}';` : '';
      throw new Error(`'${name}' has no export named ${key}.${advice}`);
    },
  });
}
