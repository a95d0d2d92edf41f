import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { unzipSync } from 'fflate';

/** Unzips a downloaded project into `parent`, and returns the project's own folder. */
export function unzipInto(parent, { name, bytes }) {
  for (const [path, contents] of Object.entries(unzipSync(bytes))) {
    if (path.endsWith('/')) continue;
    mkdirSync(dirname(join(parent, path)), { recursive: true });
    writeFileSync(join(parent, path), contents);
  }
  return join(parent, name.replace(/\.zip$/, ''));
}
