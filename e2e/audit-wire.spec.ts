// What the built command makes of a server that refuses it, and what its relay sends for the page.
import { samples } from '../test-support/servers/wire-samples.mjs';
import { host } from '../test-support/servers/host.mjs';
import { answering, offering, signingIn } from '../test-support/servers/parts.mjs';
import { expect, test } from './support/fixtures';
import { runCommand, startCommand } from './support/processes.mjs';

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

test('the page sends a foreign Host through the relay, with none of its cookies', async ({ page }) => {
  const foreign = [];
  const intercept = ({ req: { headers }, res }) => {
    res.setHeader('set-cookie', 'node=1');
    if (headers.origin?.endsWith('.invalid')) foreign.push([headers.host.split(':')[0], headers.cookie]);
  };
  const served = await host({ tested: { ...samples['any-origin'], intercept } });
  const command = await startCommand([served.urlOf('tested')]);
  try {
    await page.goto(command.link);
    await page.getByRole('button', { name: 'Audit', exact: true }).click();
    await page.getByRole('button', { name: 'Run the audit' }).click();
    await expect(page.getByText('Through DNS rebinding')).toBeVisible();
    expect(foreign).toEqual([
      ['127.0.0.1', 'node=1'],
      ['mcp-lab.invalid', undefined],
    ]);
  } finally {
    await command.stop();
    served.close();
  }
});
