import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathOf } from '../../test-support/paths.mjs';

/** An author's folder, with a server in it. */
export function projectIn(folder, files = {}) {
  const write = (name, contents) => {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), typeof contents === 'string' ? contents : JSON.stringify(contents));
  };
  for (const file of Object.entries({ 'words.txt': 'Hello', 'events.log': '', ...files })) write(...file);
  copyFileSync(pathOf('e2e/servers/edited.mjs'), join(folder, 'server.mjs'));
  return {
    folder,
    write,
    path: (name) => join(folder, name),
    /** Each start of the server, and each call of its tool `count`. */
    events: () => readFileSync(join(folder, 'events.log'), 'utf8').split('\n').filter(Boolean),
  };
}

/** The files of a project whose configuration has an input, an envFile and a variable that is not set. */
export const CONFIGURED = {
  '.env': 'MARK=from-file\n',
  '.vscode/mcp.json': {
    inputs: [{ id: 'mark', type: 'promptString', default: 'by-default' }],
    servers: {
      first: { command: process.execPath, args: ['server.mjs', 'first'], env: { MARK: '${input:mark}' } },
      second: {
        command: process.execPath,
        args: ['${workspaceFolder}/server.mjs', 'second'],
        envFile: '.env',
      },
      lacking: { command: process.execPath, args: ['server.mjs'], env: { MARK: '${env:NO_SUCH_VARIABLE}' } },
    },
  },
};
