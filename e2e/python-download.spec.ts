import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { expect, test } from './support/fixtures';
import { Lab } from './support/lab';
import { pathOf } from '../test-support/paths.mjs';
import { closeServer } from '../test-support/servers/close-server.mjs';

/** The site, from a host that lets browsers keep each file for good, and changes a byte of Python while `isDamaging`. */
async function cachingHost(site) {
  const host = { isDamaging: true, asked: [] };
  const server = createServer(async ({ url }, response) => {
    host.asked.push(url);
    const answer = await fetch(new URL(url, site.url));
    const body = Buffer.from(await answer.arrayBuffer());
    if (host.isDamaging && url.includes('/python/stdlib-')) body[1000] ^= 1;
    const type = answer.headers.get('content-type') ?? 'application/octet-stream';
    response
      .writeHead(answer.status, { 'content-type': type, 'cache-control': 'max-age=31536000' })
      .end(body);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const url = `http://room.test:${server.address().port}${new URL(site.url).pathname}`;
  return Object.assign(host, { url, close: () => closeServer(server) });
}

test('a link with Python runs after a damaged download', async ({ lab: { page }, site, own }) => {
  test.slow();
  const host = await own(cachingHost(site));
  const lab = new Lab(page, host.url);
  const status = page.getByRole('status', { name: 'Server' });

  await test.step('on plain HTTP, a damaged file of Python is named, and trying again gets past the cache', async () => {
    await lab.open('#/playground');
    await expect(lab.option('explain')).toBeVisible();
    expect(await page.evaluate(() => isSecureContext)).toBe(false);
    expect(host.asked.filter((url) => url.includes('/python/'))).toEqual([]);

    await lab.open(readFileSync(pathOf('e2e/stored/playground-link-2.txt'), 'utf8').trim());
    const failure = lab.alert.filter({ has: lab.button('Try again') });
    await expect(failure).toContainText(/Python did not download: python\/stdlib-\w+\.bin is not the file/);
    host.isDamaging = false;
    await lab.press('Try again');
    await expect(failure).toBeHidden();
  });

  await test.step('a link of version 2 opens, and is kept when the language is switched', async () => {
    await expect(page.locator('.monaco-editor .view-lines')).toContainText('café');
    await lab.tab('TypeScript');
    await expect(lab.option('explain')).toBeVisible();
    await lab.tab('Python');
    await expect(status).toHaveText('Not running');
    await lab.press('Run');
    await expect(status).toHaveText('Running', { timeout: 120_000 });
    await lab.get('gift');
    await expect(lab.messages).toContainText('A café for you.');

    await lab.open('#/playground?code=3.python.2.YQ');
    await expect(page.getByText('A newer MCP Lab made it.')).toBeVisible();
  });
});
