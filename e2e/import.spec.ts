import { readFileSync } from 'node:fs';
import { expect, test } from './support/fixtures';
import { pathOf } from './support/processes.mjs';

test('a dropped file lists its servers and asks for its blanks, and connects to nothing', async ({
  lab,
  page,
}) => {
  await lab.open();
  await expect(lab.list()).toBeVisible();
  const elsewhere = [];
  page.on('request', (request) => request.url().startsWith(lab.siteUrl) || elsewhere.push(request.url()));
  const bytes = [...readFileSync(pathOf('e2e/configs/vscode.jsonc'))];
  const dataTransfer = await page.evaluateHandle((contents) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([new Uint8Array(contents)], 'mcp.json'));
    return transfer;
  }, bytes);
  await page.getByRole('main').dispatchEvent('drop', { dataTransfer });
  await expect(lab.dialog.getByRole('listitem')).toContainText('https://docs.example/mcp');
  await expect(page.getByLabel('Docs API key')).toHaveAttribute('type', 'password');

  await page.getByLabel('Choose a file').setInputFiles(pathOf('e2e/configs/claude-code.json'));
  await expect(lab.dialog.getByRole('listitem')).toContainText([
    'http://localhost:8000/mcp',
    'http://localhost:8001/sse',
  ]);
  await page.getByLabel('Choose a file').setInputFiles(pathOf('e2e/configs/claude-desktop.json'));
  await expect(lab.dialog.getByRole('listitem')).toContainText([
    'https://tickets.example/mcp',
    "'C:\\Users\\Zoë\\My Notes'",
  ]);
  await lab.press('Add 1 server');
  await lab.press('Done');
  await lab.press('Recent servers');
  await expect(page.getByRole('menuitem', { name: 'tickets' })).toBeVisible();
  expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toContain('sample-token');
  expect(elsewhere).toEqual([]);
});

test('a pasted configuration gets its line and cause when broken, and connects with its header when mended', async ({
  lab,
  page,
  serve,
}) => {
  const { url } = await serve('bearer');
  const config = JSON.stringify(
    { mcpServers: { guarded: { url, headers: { Authorization: 'Bearer ${TOKEN}' } } } },
    null,
    2,
  );
  await lab.open();
  await page.evaluate((text) => navigator.clipboard.writeText(text), config.replace('/mcp",', '/mcp"'));
  await lab.address.press('ControlOrMeta+v');
  await expect(lab.alert).toContainText('Line 5: a comma is missing');
  await page.getByLabel('Configuration').fill(config);
  await page.getByLabel('TOKEN').fill('letmein');
  await lab.press('Add 1 server');
  await lab.press('Done');
  await lab.press('Recent servers');
  await page.getByRole('menuitem', { name: 'guarded' }).click();
  await expect(lab.option('echo')).toBeVisible();
});
