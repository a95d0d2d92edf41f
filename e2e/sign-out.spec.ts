// What becomes of a server's tokens when the user is done with them.
import { ownIssuer } from '../test-support/servers/own-issuer.mjs';
import { expect, test } from './support/fixtures';
import { importServer } from './support/import-server';

/** Each sign-in gets a refresh token of its own. */
async function serveIssuer(serve) {
  let count = 0;
  const issuer = ownIssuer({
    metadata: (base) => ({ revocation_endpoint: `${base}/revoke` }),
    token: (_, json) =>
      json({ access_token: 'letmein', token_type: 'Bearer', refresh_token: `refresh-${++count}` }),
  });
  const { url } = await serve(issuer);
  const revoked = () =>
    issuer.steps
      .filter(({ params }) => params.token_type_hint === 'refresh_token')
      .map(({ params }) => params.token)
      .toSorted((a, b) => a.localeCompare(b));
  return { url, revoked };
}

async function signIn(lab, url) {
  await lab.connect(url);
  await lab.press('Sign in', lab.dialog);
  await expect(lab.option('echo')).toBeVisible();
}

const pressing =
  (...names) =>
  async (lab) => {
    for (const name of names) await lab.press(name);
  };

const changing = (label) => async (lab) => {
  await lab.press('Server settings');
  await lab.page.getByText('OAuth client').click();
  await lab.page.getByLabel(label).fill('other');
  await lab.press('Save and connect');
  await lab.press('Not now');
};

// Erasing ends the sign-ins to every server, so it cannot share its tabs with the other endings.
const ENDINGS = {
  'Erase everything': [pressing('Your work', 'Erase everything', 'Erase it all')],
  'Remove this server, or a change of Scopes or Client ID,': [
    changing('Scopes'),
    changing('Client ID'),
    pressing('Server settings', 'Remove this server'),
  ],
};

for (const [name, endings] of Object.entries(ENDINGS))
  test(`${name} revokes the tokens of every tab, also of one that returns later`, async ({ lab, serve }) => {
    const servers = await Promise.all(endings.map(async (end) => ({ end, ...(await serveIssuer(serve)) })));
    await lab.open('#/explore?server=builtin:helpdesk');
    const other = await lab.newTab();
    const away = await lab.newTab();
    for (const tab of [lab, other, away]) for (const { url } of servers) await signIn(tab, url);
    await away.open('icon.svg');

    for (const { url, end, revoked } of servers) {
      for (const tab of [lab, other]) {
        await tab.connect(url);
        await expect(tab.option('echo')).toBeVisible();
      }
      expect(revoked()).toEqual([]);
      await end(lab);
      await expect.poll(revoked).toEqual(['refresh-1', 'refresh-2']);
      await expect(other.option('echo')).toBeHidden();
    }

    await away.open();
    for (const { revoked } of servers)
      await expect.poll(revoked).toEqual(['refresh-1', 'refresh-2', 'refresh-3']);
    expect(await away.page.evaluate(() => JSON.stringify(sessionStorage))).not.toContain('refresh-');
  });

test('after Sign out, undoing an import does not bring the tokens back', async ({ lab, page, serve }) => {
  const { url, revoked } = await serveIssuer(serve);
  await signIn(lab, url);
  await importServer(lab, { url, headers: { 'X-Api-Key': 'imported' } });
  await lab.press('Server settings');
  await lab.press('Sign out');
  await expect.poll(revoked).toEqual(['refresh-1']);
  await lab.press('Undo');
  const stored = () => page.evaluate(() => JSON.stringify(sessionStorage));
  await expect.poll(stored).not.toContain('imported');
  expect(await stored()).not.toContain('refresh-1');
  await lab.press('Connect');
  await expect(lab.button('Sign in', lab.dialog)).toBeVisible();
});
