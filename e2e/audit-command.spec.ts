// What `mcp-lab check` prints, and how it exits.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { pathOf } from '../test-support/paths.mjs';
import { UNDESCRIBED, UNSOUND, withBuggyTool } from '../test-support/servers/audited.mjs';
import { host } from '../test-support/servers/host.mjs';
import { answering, offering, signingIn } from '../test-support/servers/parts.mjs';
import { serving, template } from '../test-support/servers/templates.mjs';
import { samples } from '../test-support/servers/wire-samples.mjs';
import { expect, test } from './support/fixtures';
import { COMMAND, runCommand } from './support/processes.mjs';

test('check prints one entry for one fix, after the errors, and keeps each finding in JSON and JUnit', async ({
  serve,
}, testInfo) => {
  const { url } = await serve(UNDESCRIBED);
  const junit = testInfo.outputPath('report.xml');
  const { stdout, code } = await runCommand(['check', url, '--junit', junit]);
  expect(code).toBe(1);
  expect(stdout).toMatch(/^error incompatible-hosts: tool older/);
  expect(stdout.match(/^info missing-description.*/gm)).toEqual(['info missing-description: 13 findings']);
  expect(stdout).toMatch(/tool tool_0, .*tool tool_11: The tool has no description/);
  expect(stdout).toMatch(/No tool was called\. To call tools, add --call read-only.*\n$/);
  const xml = readFileSync(junit, 'utf8');
  expect(xml.match(/<testcase name="missing-description.* time="[\d.]+"/g)).toHaveLength(13);
  expect(Number(/<testsuite .* time="([\d.]+)"/.exec(xml)[1])).toBeGreaterThan(0);
  const { findings } = JSON.parse((await runCommand(['check', url, '--json'])).stdout);
  expect(findings.filter(({ rule }) => rule === 'missing-description')).toHaveLength(13);
});

test('Ctrl+C ends a check that waits on the server, with no report', async ({ serve }) => {
  let isWaiting = false;
  const hangs = template([], () => new Promise(() => (isWaiting = true)));
  const { url } = await serve(serving({ hangs }));
  const child = spawn(process.execPath, [COMMAND, 'check', url, '--timeout', '3600']);
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (output += text));
  await expect.poll(() => isWaiting).toBe(true);
  child.kill('SIGINT');
  expect(await once(child, 'close')).toEqual([2, null]);
  expect(output).toMatch(/The audit was interrupted, and has no report\.\n$/);
});

test('the command of a finding repeats its call in a shell, and holds no secret', async ({ serve }) => {
  const secret = 'Bearer q8Zr2LmX9vTb41KpWn7c';
  const { url, received } = await serve(withBuggyTool());
  const { stdout } = await runCommand([
    'check',
    url,
    '--call',
    'read-only',
    '-H',
    `Authorization: ${secret}`,
  ]);
  expect(stdout).toContain('1 tool called.');
  expect(stdout).not.toContain(secret.slice(7));
  const [, sent, line] = /Sent: (.*)\n\s*Repeat: mcp-lab (.*)/.exec(stdout);
  const before = received('tools/call').length;
  const shell = spawn('sh', ['-c', `"$0" "$1" ${line}`, process.execPath, COMMAND], {
    env: { ...process.env, AUTHORIZATION: secret },
  });
  expect(await once(shell, 'close')).toEqual([1, null]);
  expect(received('tools/call').slice(before)).toMatchObject([
    { params: { name: 'find', arguments: JSON.parse(sent) } },
  ]);
});

const CHATTY = ['--', process.execPath, pathOf('e2e/servers/stdio.mjs'), 'modern'];

test('stray stdout is an error', async () => {
  expect(await runCommand(['check', ...CHATTY])).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(
      /error stray-output: the server\n.*Starting up….*\n.*\n {2}Lesson: #\/learn\/basics\/transports\n/,
    ),
  });
});

test('check names tools and resources, and takes --only and --ignore', async ({ serve }) => {
  const { url } = await serve(UNSOUND);
  const check = (words) => runCommand(['check', url, ...words.split(' ')]);
  expect(await check('--ignore hidden-text:poisoned')).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/: tool dangling\n[^]*: resource file:[^]*\n2 errors/),
  });
  expect((await check('--only prompts')).code).toBe(0);
  expect((await check('--only resources --ignore invalid-uri:notes')).code).toBe(0);
  expect(await check('--only all')).toMatchObject({ code: 2, stderr: expect.stringContaining('or prompts') });
});

async function check(scenario, ...words) {
  const served = await host({ tested: { methods: offering(), ...scenario } });
  return runCommand(['check', served.urlOf('tested'), ...words]).finally(served.close);
}

test('with no credentials, check exits 1 on broken sign-in and 2 on sound sign-in', async () => {
  expect(await check(samples['issuers-as-text'])).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('authorization_servers is'),
  });
  const sound = { intercept: signingIn() };
  expect(await check(sound)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('Only sign-in was checked'),
  });
  expect(await check(sound, '-H', 'Authorization: Bearer letmein')).toMatchObject({ code: 0 });
});

test('a 421 names the host that was refused', async () => {
  expect(await check({ intercept: answering(() => true, 421) }, '-H', 'Host: tides.test')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('does not accept the host name tides.test (HTTP 421)'),
  });
});
