// Runs every client scenario of the official conformance suite that applies, in each revision that it names.
// Usage: npm run conformance [-- PART_OF_A_NAME]
import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pMap from 'p-map';
import { build } from 'vite';
import { pathOf } from '../../test-support/paths.mjs';

const ERAS = ['2025-11-25', '2026-07-28'];
const SHIMS = ['./node-20.mjs', '../servers/loopback-only.mjs'].flatMap((file) => [
  '--import',
  new URL(file, import.meta.url).href,
]);
const SUITE = pathOf('node_modules/@modelcontextprotocol/conformance/dist/index.js');

function suite(...args) {
  return new Promise((resolve) => {
    execFile(process.execPath, [...SHIMS, SUITE, ...args], (error, stdout, stderr) =>
      resolve({ isOk: !error, output: stdout + stderr }),
    );
  });
}

const folder = mkdtempSync(join(tmpdir(), 'mcp-lab-conformance-'));
await build({
  configFile: false,
  logLevel: 'error',
  publicDir: false,
  resolve: { alias: { '@': pathOf('src') } },
  ssr: { noExternal: true },
  build: {
    ssr: pathOf('e2e/conformance/client.ts'),
    outDir: folder,
    rolldownOptions: { output: { entryFileNames: 'client.mjs' } },
  },
});

const listed = [...(await suite('list', '--client')).output.matchAll(/- (\S+) \[(.+)\]/g)];
// Extensions are outside the specification. docs/conformance.md says why the others do not apply.
const OFFERED = /^(auth\/client-credentials-basic$|sep-2640-client-)/;
const applying = listed.filter(
  ([, name, revisions]) =>
    (revisions !== 'extension' || OFFERED.test(name)) && name.includes(process.argv[2] ?? ''),
);
const runs = applying.flatMap(([, name, revisions]) => {
  const eras = ERAS.filter((era) => revisions.includes(era));
  return (eras.length > 0 ? eras : [revisions]).map((revision) => ({ name, revision }));
});

const command = `node ${join(folder, 'client.mjs')}`;
const failures = await pMap(
  runs,
  async ({ name, revision }) => {
    const { isOk, output } = await suite(
      'client',
      '--command',
      command,
      '--scenario',
      name,
      ...(revision === 'extension' ? [] : ['--spec-version', revision]),
    );
    const tally = /Passed: [1-9].*/.exec(output)?.[0];
    console.log(isOk && tally ? `ok   ${name} ${revision}: ${tally}` : `FAIL ${name} ${revision}\n${output}`);
    return isOk && tally ? 0 : 1;
  },
  { concurrency: 2 },
);
rmSync(folder, { recursive: true });

const failed = failures.reduce((sum, count) => sum + count, 0);
console.log(`${applying.length} of ${listed.length} scenarios were run, in ${runs.length} runs.`);
console.log(`${runs.length - failed} passed, ${failed} failed`);
process.exitCode = failed > 0 || runs.length === 0 ? 1 : 0;
