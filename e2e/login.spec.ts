// Signing in where a server or its issuer is unusual. in-process/login.test.ts has more of the terminal's cases.
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { ownIssuer } from '../test-support/servers/own-issuer.mjs';
import { offering, onMessage } from '../test-support/servers/parts.mjs';
import { expect, test } from './support/fixtures';
import { COMMAND, freePort, runCommand, startNode } from './support/processes.mjs';

test('login signs in where only a call is refused, with the file’s client, port and scopes', async ({
  serve,
  own,
}) => {
  const issuer = ownIssuer();
  const called = [];
  const guard = onMessage(({ method, params }, call) => {
    if (method !== 'tools/call') return false;
    called.push(params.name);
    return issuer.intercept(call);
  });
  const { url } = await serve({
    methods: offering(),
    intercept: (call) => (call.url.pathname.endsWith('/mcp') ? guard(call) : issuer.intercept(call)),
  });
  const callbackPort = await freePort();
  const file = test.info().outputPath('mcp.json');
  const oauth = { clientId: 'made', callbackPort, scopes: 'read' };
  writeFileSync(file, JSON.stringify({ mcpServers: { it: { url, oauth } } }));
  const env = { XDG_CONFIG_HOME: test.info().outputPath('config') };
  const line = [COMMAND, 'login', '--config', file, '--server', 'it', '--no-open'];
  const { child, match } = await own(startNode(line, /(http\S+authorize\S+)\n/, { env }));
  const [[code]] = await Promise.all([once(child, 'close'), fetch(match[1])]);
  expect(code).toBe(0);
  expect(issuer.steps.filter(({ step }) => step === 'authorize').map(({ params }) => params)).toMatchObject([
    { client_id: 'made', scope: 'read', redirect_uri: `http://localhost:${callbackPort}/callback` },
  ]);
  expect(called).not.toContain('tide');
  expect(await runCommand(['call', url, 'tide', '--args', '{"port":"a"}'], { env })).toMatchObject({
    code: 0,
  });
});

test('the page’s settings can leave the resource out', async ({ serve, lab, page }) => {
  const issuer = ownIssuer({
    answer: (_, { resource }) => (resource?.endsWith('/mcp') ? { error: 'invalid_target' } : undefined),
  });
  await lab.connect((await serve(issuer)).url);
  await lab.press('Sign in');
  await expect(lab.alert).toContainText('refused the resource parameter');
  await lab.press('Add credentials');
  await page.getByText('OAuth client').click();
  await page.getByLabel('Resource', { exact: true }).fill('none');
  await lab.press('Save and connect');
  await lab.press('Sign in');
  await expect(lab.option('echo')).toBeVisible();
});
