import { execFile } from 'node:child_process';
import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from './support/fixtures';
import { holdPython } from './support/held-files';
import { pathOf } from '../test-support/paths.mjs';
import { runCommand } from './support/processes.mjs';
import { unzipInto } from './support/unzipped.mjs';

const exportPanel = (page) => page.getByRole('group', { name: 'Run it on your computer' });

/** Downloads the project, with our own packages in the place of `npm install`. */
async function install(lab, parent = 'my files') {
  const zip = await lab.saved(lab.button('Download project', exportPanel(lab.page)));
  const folder = unzipInto(test.info().outputPath(parent), zip);
  symlinkSync(pathOf('node_modules'), join(folder, 'node_modules'), 'junction');
  return folder;
}

test('a lesson’s code becomes a project', async ({ lab, page }) => {
  test.slow();
  const exercise = page.getByRole('region', { name: 'Exercise', exact: true });
  await holdPython(page);

  await test.step('a client passes in the page, and runs under Node with its given files', async () => {
    await lab.open('#/learn/clients/tool-loop');
    await lab.press('Check');
    await expect(exercise.getByRole('status')).toContainText('Not yet');
    await lab.press('Show solution');
    await lab.press('Check');
    await expect(exercise.getByRole('status')).toContainText('Passed');

    const cwd = await install(lab, 'client');
    const { stdout } = await promisify(execFile)(process.execPath, ['client.js'], { cwd });
    expect(stdout).toMatch(/My report: (?=.*The user declined\.).*Refunded A-\d+, receipt \w+\./);
    expect(JSON.parse(readFileSync(join(cwd, 'package.json'), 'utf8')).dependencies).toEqual({
      '@modelcontextprotocol/client': expect.any(String),
      '@modelcontextprotocol/server': expect.any(String),
      zod: expect.any(String),
    });
  });

  await test.step('a solution that is downloaded as a project counts as shown', async () => {
    await lab.open('#/learn/basics/reading-the-wire');
    await expect(exportPanel(page)).toContainText('Fix the server');
    await lab.saved(lab.button('Download project', exportPanel(page)));
    await lab.press('Progress report');
    const summary = lab.dialog.locator('summary', { hasText: 'Fix the server' });
    await summary.click();
    await expect(summary.locator('..')).toContainText('solution shown');
    await page.keyboard.press('Escape');
    await expect(lab.dialog).toBeHidden();
  });

  await test.step('a learner’s own server goes from a lesson into a host', async () => {
    const panel = exportPanel(page);
    const lesson = readFileSync(pathOf('public/courses/basics/05-reading-the-wire.md'), 'utf8');
    const own = lesson.split('```ts solution\n')[1].split('```')[0].replace('bell: 7', 'bell: 7, horn: 11');
    await expect(panel.locator('option:checked')).toHaveText('The solution: Fix the server');

    await lab.pasteInEditor(`require('zod');\n${own}`, exercise);
    await expect(panel.locator('option:checked')).toHaveText('Your code, not passed yet: Fix the server');
    await lab.press('Download project', panel);
    await expect(panel.getByRole('alert')).toContainText('Line 1: The project is an ES module');
    await lab.pasteInEditor(own, exercise);
    await expect(panel.getByRole('alert')).toBeHidden();

    const folder = await install(lab);
    await panel.getByLabel('The project’s folder').fill('~/shop');
    await expect(panel).toContainText('A host needs the full path');
    await panel.getByLabel('The project’s folder').fill(`"${folder}/"`);
    await lab.tab('VS Code', panel);
    await expect(panel).toContainText('.vscode/mcp.json');
    const file = test.info().outputPath('mcp.json');
    writeFileSync(file, await lab.copied(lab.button('Copy the configuration')));
    const call = ['call', 'quote_price', 'part=horn', 'quantity=3', '--config', file, '--server', 'basics'];
    expect(await runCommand(call)).toMatchObject({ code: 0, stdout: expect.stringContaining('Total: 33') });
    await lab.expectAccessible();

    await lab.tab('Python', panel);
    await expect(exercise.getByRole('tab', { name: 'Python' })).toHaveAttribute('aria-selected', 'true');
    await expect(panel).toContainText('/.venv/bin/python');
    const inPython = await install(lab);
    expect(readFileSync(join(inPython, 'server.py'), 'utf8')).toContain('await total_for');
    expect(readFileSync(join(inPython, 'requirements.txt'), 'utf8')).toContain('mcp>=2');
  });
});
