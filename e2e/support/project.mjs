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
