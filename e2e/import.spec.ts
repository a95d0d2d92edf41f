import { readFileSync } from 'node:fs';
import { expect, test } from './support/fixtures';
import { pathOf } from '../test-support/paths.mjs';

const sample = (path) => readFileSync(pathOf(path));

async function drop(target, contents, name = 'file.json') {
  const dataTransfer = await target.page().evaluateHandle(
    ([bytes, fileName]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], fileName));
      return transfer;
    },
    [[...Buffer.from(contents)], name],
  );
  await target.dispatchEvent('drop', { dataTransfer });
}

test('importing', async ({ lab, page, serve, visit }) => {
  await test.step('a dropped file lists its servers and asks for its blanks, and connects to nothing', async () => {
    await lab.open();
    await expect(lab.list()).toBeVisible();
    const elsewhere = [];
    page.on('request', (request) => request.url().startsWith(lab.siteUrl) || elsewhere.push(request.url()));
    await drop(page.getByRole('main'), sample('test-support/configs/vscode.jsonc'));
    await expect(lab.dialog.getByRole('listitem')).toContainText('https://docs.example/mcp');
    await expect(page.getByLabel('Docs API key')).toHaveAttribute('type', 'password');

    await page.getByLabel('Choose a file').setInputFiles(pathOf('test-support/configs/claude-code.json'));
    await expect(lab.dialog.getByRole('listitem')).toContainText([
      'http://localhost:8000/mcp',
      'http://localhost:8001/sse',
    ]);
    await page.getByLabel('Choose a file').setInputFiles(pathOf('test-support/configs/claude-desktop.json'));
    await expect(lab.dialog.getByRole('listitem')).toContainText([
      'https://tickets.example/mcp',
      "'C:\\Users\\Zoë\\My Notes'",
    ]);
    await drop(lab.dialog, sample('test-support/configs/vscode.jsonc'));
    await expect(lab.dialog.getByRole('listitem')).toContainText(['https://docs.example/mcp']);
    await lab.press('Add 1 server');
    await drop(lab.dialog, sample('test-support/configs/claude-desktop.json'));
    await lab.press('Add 1 server');
    await expect(lab.dialog).toContainText('Not added: files.');
    await lab.press('Done');
    await lab.press('Recent servers');
    await expect(page.getByRole('menuitem', { name: 'tickets' })).toBeVisible();
    expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toContain('sample-token');
    expect(elsewhere).toEqual([]);
    await page.keyboard.press('Escape');
  });

  await test.step('a pasted configuration gets its line and cause when broken, and connects with its header when corrected', async () => {
    const { url } = await serve('bearer');
    const config = JSON.stringify(
      { mcpServers: { guarded: { url, headers: { Authorization: 'Bearer ${TOKEN}' } } } },
      null,
      2,
    );
    await page.evaluate((text) => navigator.clipboard.writeText(text), config.replace('/mcp",', '/mcp"'));
    await lab.address.press('ControlOrMeta+v');
    await expect(lab.alert).toContainText('Line 5: a comma is missing');
    const many = Array.from({ length: 1001 }, (_, at) => [`s${at}`, { command: 'node' }]);
    await page.getByLabel('Configuration').fill(JSON.stringify({ mcpServers: Object.fromEntries(many) }));
    await expect(lab.alert).toContainText('more than 1,000 servers');
    await page.getByLabel('Configuration').fill(config);
    await page.getByLabel('TOKEN').fill('letmein');
    await lab.press('Add 1 server');
    await lab.press('Done');
    await lab.chooseServer('guarded');
    await expect(lab.option('echo')).toBeVisible();
  });

  await test.step('importing again keeps what is left empty, and says that a header replaces the token', async () => {
    const { url } = await visit('bearer');
    await lab.press('Add credentials');
    await page.getByLabel('Bearer token').fill('expired');
    await lab.press('Add a header');
    await page.getByLabel('Header name').fill('X-Api-Key');
    await page.getByLabel('Header value').fill('remembered');
    await page.getByLabel('Time-out').fill('45');
    await lab.press('Save and connect');

    const headers = { 'X-Api-Key': '${KEY}', Authorization: 'Bearer letmein' };
    await drop(page.getByRole('main'), JSON.stringify({ mcpServers: { guarded: { url, headers } } }));
    await expect(lab.dialog).toContainText('replaces the bearer token');
    await lab.press('Add 1 server');
    await lab.press('Done');
    await lab.press('Connect');
    await expect(lab.option('echo')).toBeVisible();

    await lab.address.fill('not an address');
    await lab.press('Server settings');
    await expect(page.getByText('This address has no settings')).toBeVisible();
    await lab.address.clear();
    await lab.press('Server settings');
    await expect(page.getByLabel('Header value').first()).toHaveValue('remembered');
    await expect(page.getByLabel('Time-out')).toHaveValue('45');
    await page.keyboard.press('Escape');
    await expect(lab.option('echo')).toBeVisible();
  });

  await test.step('each kind of file is dropped into its own import, and refused by name in Windows-1252', async () => {
    const main = page.getByRole('main');
    const refuses = async (target, contents, name) => {
      await drop(target, Buffer.from(`${contents}// café`, 'latin1'), name);
      await expect(lab.alert).toContainText(new RegExp(`${name}.*not UTF-8`));
    };
    await lab.open('#/explore?server=builtin:helpdesk&page=cases');
    await expect(lab.button('Import cases')).toBeVisible();
    await refuses(main, sample('e2e/stored/cases-1.json'), 'cases.json');
    await drop(main, sample('e2e/stored/cases-1.json'));
    await expect(main).toContainText('Imported 3 cases.');

    await drop(main, sample('e2e/stored/snapshot-1.json'));
    await expect(main).toContainText('file.json is a snapshot');
    await lab.press('Changes');
    await expect(lab.button('Compare with a snapshot')).toBeEnabled();
    await drop(main, sample('e2e/stored/snapshot-1.json'));
    await expect(main).toContainText('Compared with file.json');

    await refuses(main, sample('e2e/stored/workspace-1.json'), 'workspace.json');
    await drop(page.getByLabel('Import a workspace'), sample('e2e/stored/workspace-1.json'));
    await expect(lab.dialog).toContainText('file.json contains');
    await page.keyboard.press('Escape');
    await refuses(main, sample('test-support/configs/cursor.json'), 'mcp.json');
    await page.keyboard.press('Escape');

    await drop(main, sample('e2e/stored/course-1.md'), 'course-1.md');
    await expect(main).toContainText('course-1.md looks like a course');
    await lab.open('#/learn');
    await expect(page.getByLabel('Import course')).toBeVisible();
    await refuses(main, '# One\n', 'lesson.md');

    await lab.open('#/learn?page=roster');
    const roster = page.getByRole('heading', { name: 'Roster' });
    await drop(roster, '{', 'cut.json');
    await expect(main).toContainText('cut.json: ');
    await drop(roster, sample('e2e/stored/workspace-1.json'));
    await expect(lab.dialog).toContainText('file.json contains');
  });
});
