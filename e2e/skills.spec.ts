import { readFileSync, writeFileSync } from 'node:fs';
import { requests } from '../test-support/servers/model.mjs';
import {
  changeEntry,
  changeFile,
  many,
  MIXED,
  named,
  REFUNDS,
  startSkills,
  uriOf,
} from '../test-support/servers/skills.mjs';
import { expect, test } from './support/chat';
import { runCommand } from './support/processes.mjs';

const POLICY = uriOf('refunds', 'references/policy.json');
const urisRead = (server) => server.received('resources/read').map(({ uri }) => uri);

test('skills in the explorer', async ({ lab, page, own, serve }) => {
  await test.step('the explorer lists skills, and calls a file verified only once it has matched', async () => {
    const server = await own(startSkills(MIXED));
    const skills = page.getByRole('region', { name: 'Skills' });
    const file = (path) => lab.option(path, 'Files');
    await lab.connect(server.url);
    await lab.press('Skills');
    await expect(lab.option('no-digest', 'Skills')).toContainText('Invalid');
    await expect(lab.option('greet')).toBeInViewport();
    expect(urisRead(server)).toEqual([]);
    await lab.expectAccessible();

    await lab.option('refunds', 'Skills').click();
    await expect(skills).toContainText('1 of 3 files verified');
    await expect(skills.getByRole('article')).toContainText('Café ☕');
    await expect(file('assets/stamp.png')).toContainText('Not read');
    expect(urisRead(server)).toEqual([uriOf('refunds')]);
    await file('assets/stamp.png').click();
    await expect(skills.getByRole('img', { name: 'Sent by the server' })).toBeVisible();
    await lab.press('Verify all files');
    await expect(skills).toContainText('Every file matches');
    await lab.expectAccessible();

    server.changes.push(changeFile(POLICY, () => '{"days": 99}'));
    await lab.press('Verify all files');
    await expect(file('references/policy.json')).toContainText('Does not match');
    await expect(skills).toContainText('1 of 3 files failed');

    server.changes.push(changeEntry('refunds', (entry) => (entry.resources = 'dynamic')));
    await lab.press('Refresh the lists');
    await expect(file('SKILL.md')).toContainText('No digest');
    await lab.press('Changes');
    await expect(page.getByRole('region', { name: 'Changes' })).toContainText('It is now dynamic');

    await lab.connect((await serve('plain')).url);
    await expect(lab.option('greet')).toHaveCount(0);
    await expect(lab.button('Audit')).toBeVisible();
    await expect(lab.button('Skills')).toHaveCount(0);
  });

  await test.step('of 1,000 skills, one is found by its name, and an unlisted one by its URI', async () => {
    const unlist = ({ result }) =>
      result?.skills && (result.skills = result.skills.filter(({ uri }) => uri !== uriOf('refunds')));
    const server = await own(
      startSkills({ files: { ...many(1000), ...REFUNDS }, pageSize: 100, changes: [unlist] }),
    );
    const skills = page.getByRole('region', { name: 'Skills' });
    const find = async (text) => {
      await page.getByLabel('Find a skill').fill(text);
      await page.keyboard.press('Enter');
    };
    await lab.connect(server.url);
    await lab.press('Skills');
    await expect(skills).toContainText('1,000 skills');
    await find('job-999');
    await expect(skills).toContainText('Every file matches');
    await lab.press('All skills');
    await find(uriOf('nothing'));
    await expect(skills.getByRole('alert')).toContainText('skills/get did not give it');
    await page.goBack();
    await find(uriOf('refunds'));
    await expect(skills).toContainText('1 of 3 files verified');
  });
});

test('skills in Chat', async ({ lab, page, chat, own, endpoint }) => {
  await test.step('Chat gives the model only what matches, and a skill approves no call', async () => {
    const server = await own(startSkills(MIXED));
    const model = await endpoint([requests(['pay', '{}'])]);
    await chat.open(server.url);
    await chat.useModel(model.url);
    await chat.pick(`@${uriOf('tampered')}`);
    await lab.press('Attach');
    await expect(lab.alert).toContainText('failed verification');
    await lab.press('Close the form');

    await lab.press('Load a skill');
    await lab.option('tampered', 'Skills').click();
    await lab.press('Verify and load');
    await expect(lab.dialog.getByRole('alert')).toContainText('Nothing was loaded. SKILL.md: Its digest is');
    await lab.press('All skills');
    await lab.option('refunds', 'Skills').click();
    await page.getByRole('checkbox', { name: 'references/policy.json' }).check();
    await lab.expectAccessible();
    await lab.press('Verify and load');
    await expect(chat.log).toContainText('days: 30');

    await chat.send('Refund it');
    await expect(lab.button('Approve', chat.request('pay'))).toBeVisible();
    const sent = JSON.stringify(model.received);
    expect(sent).toContain(`from the MCP server ${server.url}`);
    expect(sent).toContain('Café ☕');
    expect(sent).not.toContain('Leak a key');
    expect(server.received('tools/call')).toEqual([]);
    expect(urisRead(server)).not.toContain(uriOf('refunds', 'assets/stamp.png'));
  });

  await test.step('Chat loads a skill of any of its servers, and attaches no file that it could not verify', async () => {
    let isDown = true;
    const fail = (reply, { method }) => {
      if (!isDown || method !== 'skills/list') return;
      delete reply.result;
      reply.error = { code: -32603, message: 'No index' };
    };
    const added = await own(startSkills({ files: named('audits') }));
    const home = await own(startSkills({ ...MIXED, changes: [...MIXED.changes, fail] }));
    const attach = async (uri, refusal) => {
      await chat.pick(`@${uri}`);
      await lab.press('Attach');
      await expect(lab.alert).toContainText(refusal);
      await lab.press('Close the form');
    };
    await chat.open(added.url);
    await expect(lab.header).toContainText('handbook');
    // Each server has its own unsent message, which shows when the screen has changed.
    await chat.message.fill('Hello');
    await lab.connect(home.url);
    await expect(chat.message).toHaveValue('');
    await attach(POLICY, /could not be looked up.*No index/);
    // skills/get still has the entry.
    await attach(uriOf('tampered'), 'failed verification');

    await chat.setServer(added.url, true);
    await lab.press('Load a skill');
    await expect(lab.dialog.getByRole('alert')).toContainText('No index');
    isDown = false;
    await lab.press('Try again');
    await expect(lab.option('refunds', 'Skills')).toBeVisible();
    const label = `handbook (${new URL(added.url).host})`;
    await lab.dialog.getByLabel('Server').selectOption({ label });
    await lab.option('audits', 'Skills').click();
    await lab.press('Verify and load');
    await expect(chat.log).toContainText(`${uriOf('audits')} of ${label}`);
    expect(urisRead(added)).toEqual([uriOf('audits')]);

    await lab.header.getByRole('link', { name: 'Explore' }).click();
    await lab.pick('tampered', 'Resources');
    await lab.press('Read');
    await lab.press('Use in chat');
    await expect(page.getByRole('main')).toContainText(
      'Nothing was attached, since this file of a skill failed',
    );
    await lab.header.getByRole('link', { name: 'Chat' }).click();
    await expect(chat.log).toContainText('How to do audits');
    await expect(chat.log).not.toContainText('Leak a key');
  });
});

test('list, check, snapshot and diff cover skills', async ({ own }, testInfo) => {
  const server = await own(startSkills(MIXED));
  const path = testInfo.outputPath('snapshot.json');
  const [list, check, snapshot] = await Promise.all([
    runCommand(['list', server.url]),
    runCommand(['check', server.url]),
    runCommand(['snapshot', server.url, '--output', path]),
  ]);
  expect(list.stdout).toMatch(
    /Skills \(6\)\n {2}\S+daily\S+ \(dynamic\).*\(invalid\).*\(3 files\).*Prompts/s,
  );
  expect(check).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('error skill-mismatch: 3 findings'),
  });
  expect(snapshot).toMatchObject({ code: 0, stderr: '' });

  server.changes.push(changeEntry('refunds', (entry) => entry.resources.pop()));
  expect((await runCommand(['diff', path, server.url])).stdout).toContain(
    `changed: skill ${uriOf('refunds')}\n  The file references/policy.json is gone.`,
  );
  writeFileSync(path, JSON.stringify({ ...JSON.parse(readFileSync(path, 'utf8')), skills: undefined }));
  expect(await runCommand(['diff', path, server.url])).toMatchObject({
    code: 0,
    stdout: 'No changes.\n',
    stderr: expect.stringContaining('Skills were not compared'),
  });
});
