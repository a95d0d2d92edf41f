// What `mcp-lab check` prints, and how it exits.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { pathOf } from '../../test-support/paths.mjs';
import { UNDESCRIBED, UNSOUND } from '../../test-support/servers/audited.mjs';
import { answering, offering, signingIn } from '../../test-support/servers/parts.mjs';
import { samples } from '../../test-support/servers/wire-samples.mjs';
import { pathTo, runInProcess, serve } from './support';

const CHATTY = ['--', process.execPath, pathOf('e2e/servers/stdio.mjs'), 'modern'];

async function checkServer(scenario, ...words) {
  const { url } = await serve({ methods: offering(), ...scenario });
  return runInProcess(['check', url, ...words]);
}

test('check prints one entry for one fix, after the errors, and keeps each finding in JSON and JUnit', async () => {
  const { url } = await serve(UNDESCRIBED);
  const junit = pathTo('report.xml');
  const { stdout, code } = await runInProcess(['check', url, '--junit', junit]);
  expect(code).toBe(1);
  expect(stdout).toMatch(/^error incompatible-hosts: tool older/);
  expect(stdout.match(/^info missing-description.*/gm)).toEqual(['info missing-description: 13 findings']);
  expect(stdout).toMatch(/tool tool_0, .*tool tool_11: The tool has no description/);
  expect(stdout).toMatch(/No tool was called\. To call tools, add --call read-only.*\n$/);
  const xml = readFileSync(junit, 'utf8');
  expect(xml.match(/<testcase name="missing-description.* time="[\d.]+"/g)).toHaveLength(13);
  expect(Number(/<testsuite .* time="([\d.]+)"/.exec(xml)[1])).toBeGreaterThan(0);
  const { findings } = JSON.parse((await runInProcess(['check', url, '--json'])).stdout);
  expect(findings.filter(({ rule }) => rule === 'missing-description')).toHaveLength(13);
});

test('stray stdout is an error', async () => {
  expect(await runInProcess(['check', ...CHATTY])).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(
      /error stray-output: the server\n.*Starting up….*\n.*\n {2}Lesson: #\/learn\/basics\/transports\n/,
    ),
  });
});

test('check names tools and resources, and takes --only and --ignore', async () => {
  const { url } = await serve(UNSOUND);
  const check = (words) => runInProcess(['check', url, ...words.split(' ')]);
  expect(await check('--ignore hidden-text:poisoned')).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/: tool dangling\n[^]*: resource file:[^]*\n2 errors/),
  });
  expect((await check('--only prompts')).code).toBe(0);
  expect((await check('--only resources --ignore invalid-uri:notes')).code).toBe(0);
  expect(await check('--only all')).toMatchObject({ code: 2, stderr: expect.stringContaining('or prompts') });
});

test('with no credentials, check exits 1 on broken sign-in and 2 on sound sign-in', async () => {
  expect(await checkServer(samples['issuers-as-text'])).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('authorization_servers is'),
  });
  const sound = { intercept: signingIn() };
  expect(await checkServer(sound)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('Only sign-in was checked'),
  });
  expect(await checkServer(sound, '-H', 'Authorization: Bearer letmein')).toMatchObject({ code: 0 });
});

test('a 421 names the host that was refused', async () => {
  expect(
    await checkServer({ intercept: answering(() => true, 421) }, '-H', 'Host: tides.test'),
  ).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('does not accept the host name tides.test (HTTP 421)'),
  });
});
