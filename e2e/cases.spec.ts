import { readFile, writeFile } from 'node:fs/promises';
import { counter } from '../test-support/servers/counter.mjs';
import { serving, template } from '../test-support/servers/templates.mjs';
import { expect, test } from './support/fixtures';
import { runCommand } from './support/processes.mjs';

const add = (name, by, text) => ({ name, tool: 'add', arguments: { by }, expect: [{ text }] });
const fileOf = (...cases) => JSON.stringify({ format: 'mcp-lab-cases', version: 2, cases });

test('saved cases', async ({ lab, page, serve, visit }) => {
  await test.step('cases: save, mask, fail, accept, export, delete and import', async () => {
    let [style, ticket] = ['brief', 100];
    await visit(
      serving({
        greet: template(['name'], ({ name }) => `Hello ${name}.\nTicket T-${ticket++}.\nBe ${style}.`),
      }),
    );
    await lab.get('greet', { name: 'Ann' });
    await expect(lab.messages).toHaveCount(1);
    await lab.press('Save as a case');
    await lab.dialog.getByLabel('Name').fill('Greets Ann');
    await lab.dialog.getByLabel('Message 1').evaluate((field) => field.setSelectionRange(0, 5));
    await lab.press('Mask the selection');
    await lab.press('Save');
    await lab.dialog.getByRole('link', { name: 'Open the cases' }).click();
    await page.reload();

    const region = page.getByRole('region', { name: 'Cases' });
    await lab.press('Run all cases');
    await expect(region.locator('del, ins')).toHaveText(['T-100', 'T-101']);
    await lab.expectAccessible();
    await lab.press('Mask the differences');
    await expect(region).toContainText('1 passed, 0 failed.');
    style = 'warm';
    await lab.press('Run all cases');
    await expect(region.locator('del, ins')).toHaveText(['brief', 'warm']);
    await lab.press('Accept the change');

    const { name, bytes } = await lab.saved(lab.button('Export cases'));
    expect(JSON.parse(bytes.toString())).toEqual({
      format: 'mcp-lab-cases',
      version: 3,
      cases: [
        {
          name: 'Greets Ann',
          prompt: 'greet',
          arguments: { name: 'Ann' },
          expect: [{ role: 'user', text: ['{{*}} Ann.', 'Ticket {{*}}.', 'Be warm.'] }],
        },
      ],
    });
    await lab.press('Delete');
    await lab.press('Undo');
    await lab.press('Delete');
    await expect(region).toContainText('No cases for this server yet');
    const pick = (buffer) =>
      page.getByLabel('Cases file').setInputFiles({ name, mimeType: 'application/json', buffer });
    await pick(Buffer.from(bytes.toString().replace('"greet",', '"greet"')));
    await expect(lab.alert).toContainText('Line 8: a comma is missing');
    await pick(bytes);
    await lab.press('Run all cases');
    await expect(region).toContainText('1 passed, 0 failed.');
  });

  await test.step('cases of tools: named first, run in order, masked with no second call, and exported', async () => {
    const { url, received } = await serve(counter({ isSound: true }));
    await lab.connect(url);
    await lab.pick('stamp', 'Tools');
    await lab.press('Call');
    await expect(lab.result).toContainText('job-1');
    await lab.press('Save as a case');
    await lab.press('Save', lab.dialog);
    await expect(lab.dialog).toContainText('Case saved');
    await lab.expectAccessible();
    await lab.dialog.getByRole('link', { name: 'Open the cases' }).click();
    const read = { name: 'M reads', resource: 'count://now', expect: [{ text: '31' }] };
    const buffer = Buffer.from(fileOf(add('Z adds', 30, '30'), read, add('A adds', 1, '31')));
    await page
      .getByLabel('Cases file')
      .setInputFiles({ name: 'a.json', mimeType: 'application/json', buffer });
    await lab.press('Move up', page.getByRole('article', { name: 'A adds' }));

    await lab.press('Run all cases');
    await expect(lab.dialog.getByRole('listitem')).toHaveText(['stamp · 1 call', 'add · 2 calls']);
    await lab.expectAccessible();
    expect(received('tools/call')).toHaveLength(1);
    await lab.press('Call and run');
    await expect(page.getByText('3 passed, 1 failed.')).toBeVisible();
    await lab.press('Mask the differences');
    await expect(page.getByText('4 passed, 0 failed.')).toBeVisible();
    await lab.press('Open in the explorer', page.getByRole('article', { name: 'Z adds' }));
    await expect(lab.field('by')).toHaveValue('30');

    await page.reload();
    await lab.press('Cases');
    const { bytes } = await lab.saved(lab.button('Export cases'));
    expect(received('tools/call')).toHaveLength(4);
    const path = test.info().outputPath('cases.json');
    await writeFile(path, bytes);
    expect(await runCommand(['test', path, (await serve(counter({ isSound: true }))).url])).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/stamp.*Z adds.*A adds.*M reads.*4 passed/s),
    });
  });

  await test.step('test and check write JUnit XML that a parser reads, also when they cannot run', async () => {
    const [cases, xml] = ['cases.json', 'report.xml'].map((name) => test.info().outputPath(name));
    const reportOf = async (...words) => {
      const { code } = await runCommand([...words, '--junit', xml]);
      const rows = await page.evaluate(
        (text) => {
          const report = new DOMParser().parseFromString(text, 'application/xml');
          if (report.querySelector('parsererror')) throw new Error(text);
          return Array.from(report.querySelectorAll('testcase'), (one) => [
            one.getAttribute('name'),
            one.querySelector('failure, error')?.tagName ?? 'passed',
            one.textContent.trim(),
          ]);
        },
        await readFile(xml, 'utf8'),
      );
      return { code, rows };
    };
    await writeFile(cases, fileOf(add('<"a" & b>', 1, '1'), add('Wrong', 1, ']]>\u0000\ud800\uffff')));
    expect(await reportOf('test', cases, (await serve(counter({ isSound: true }))).url)).toEqual({
      code: 1,
      rows: [
        ['<"a" & b>', 'passed', ''],
        ['Wrong', 'failure', expect.stringContaining('Part 1 changed: text\n  [-]]>\\u0000')],
      ],
    });
    const { code, rows } = await reportOf('check', 'builtin:helpdesk');
    expect([code, ...rows.filter(([, status]) => status !== 'passed')]).toEqual([
      1,
      ['marker-breakout (message)', 'failure', expect.stringContaining('triage_message_unsafe')],
    ]);
    expect(await reportOf('test', cases)).toEqual({
      code: 2,
      rows: [['mcp-lab test', 'error', expect.stringContaining('Name the server')]],
    });
  });
});
