// The manual's opening examples that e2e/manual.spec.ts leaves out.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { openingOf, REAL_PAGES, terminalIn } from '../support/manual';
import { pathOf } from '../support/processes.mjs';

const STAND_INS = {
  // Without its build, which would replace the files that the other tests run.
  '$ npm run site': `$ node "${pathOf('scripts/write-site.mjs')}"`,
  '$ npm run': `$ npm --prefix "${pathOf('.')}" run`,
};

test.each(REAL_PAGES)('the commands that open %s', async (page) => {
  const folder = mkdtempSync(join(tmpdir(), 'mcp-lab-manual-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const { files, commands } = openingOf(page, STAND_INS);
  expect(commands).not.toEqual([]);
  const run = terminalIn(folder, files, { python: [process.env.PYTHON ?? 'python3'] });
  for (const command of commands) await run(command);
});
