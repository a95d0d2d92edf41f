// A teacher's own material: importing it as it was written, updating it, hosting it and writing it.
import { once } from 'node:events';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { strToU8, zipSync } from 'fflate';
import { expect, test } from './support/fixtures';
import { pathOf } from '../test-support/paths.mjs';
import { COMMAND, runCommand, startNode } from './support/processes.mjs';
import { projectIn } from './support/project.mjs';
import { closeServer } from '../test-support/servers/close-server.mjs';
import { storeInBrowser } from './support/stored.mjs';

const SVG =
  '<svg xmlns="http://www.w3.org/2000/svg" width="90" height="30"><circle cx="15" cy="15" r="9"/></svg>';
const fence = (info, body) => `\`\`\`${info}\n${body}\n\`\`\`\n\n`;
const exercise = (answer) =>
  `Make ${answer}.\n\n${fence('js exercise', '0')}${fence('js solution', answer)}${fence('yaml check', `value: ${answer}`)}`;
const link = (page, name) => page.getByRole('link', { name, exact: true });
const widthOf = (page, name) => page.getByRole('img', { name }).evaluate((image) => image.naturalWidth);

function importZip(page, name, files) {
  const entries = Object.entries(files).map(([path, text]) => [path, strToU8(text)]);
  const buffer = Buffer.from(zipSync(Object.fromEntries(entries), { level: 1 }));
  return page.getByLabel('Import course').setInputFiles({ name, mimeType: 'application/zip', buffer });
}

async function hostFiles(own, files) {
  const host = createServer(({ url }, response) =>
    response.writeHead(url in files ? 200 : 404, { 'access-control-allow-origin': '*' }).end(files[url]),
  );
  await once(host.listen(0, '127.0.0.1'), 'listening');
  await own({ close: () => closeServer(host) });
  return `http://127.0.0.1:${host.address().port}`;
}

test('a downloaded repository imports by folder, with images and alerts, and survives an export', async ({
  lab,
  page,
}) => {
  const many = Array.from({ length: 201 }, (_, n) => [`sea/archive/${n}.md`, '# Mer']);
  await lab.open('#/learn');
  await importZip(page, 'sea.zip', {
    ...Object.fromEntries(many),
    // As base64 it is past the limit of any other import.
    'sea/images/chart.svg': SVG + ' '.repeat(16 * 2 ** 20),
    'sea/start/1-tides/README.md':
      '# Tides\n\n> [!WARNING]\n> Mind the rocks.\n\n![A chart](../../images/chart.svg)\n\n[On to storms](../2-storms/)',
    'sea/start/2-storms/README.md': '# Storms\n\nStay in.',
  });
  await expect(lab.dialog).toContainText('It has 203 lessons');
  await lab.expectAccessible();
  await lab.dialog.getByRole('button', { name: 'start 2 Markdown files' }).press('Enter');
  await link(page, 'Tides').click();
  await expect(page).toHaveURL(/#\/learn\/sea-start\/tides$/);
  await expect(page.getByRole('note')).toHaveText(/^Warning\s*Mind the rocks/);

  await lab.press('Your work');
  const { bytes: buffer } = await lab.saved(lab.button('Export'));
  expect(buffer.length).toBeGreaterThan(20 * 2 ** 20);
  await lab.press('Erase everything');
  await Promise.all([page.waitForEvent('load'), lab.press('Erase it all')]);
  await lab.press('Your work');
  await lab.choose('Import a workspace', 'work.json', buffer);
  await Promise.all([page.waitForEvent('load'), lab.press('Import')]);
  await lab.open('#/learn/sea-start/tides');
  await expect.poll(() => widthOf(page, 'A chart')).toBe(90);
  await link(page, 'On to storms').click();
  await expect(page.getByText('Stay in.')).toBeVisible();
});

test('an update keeps the work with its exercise, and a namesake never shows it', async ({
  lab,
  page,
  own,
}) => {
  const index = (title) => `---\nid: greetings\nlessons: [hello.md]\n---\n# ${title}`;
  const files = {
    '/mcp.intro/course.md': index('Greetings, hosted'),
    '/mcp.intro/hello.md': `# Hello\n\n![A wave](wave.svg)\n\n${exercise(1)}`,
    '/mcp.intro/wave.svg': SVG,
    '/other/course.md': index('Other greetings'),
    '/other/hello.md': `# Hello\n\n${exercise(1)}`,
  };
  const origin = await hostFiles(own, files);
  const zipped = { 'course.md': index('Greetings'), 'hello.md': files['/other/hello.md'] };
  const expectDone = (count) => expect(page.getByText(`${count} of 1 lesson complete`)).toBeVisible();
  await lab.open('#/learn');
  await importZip(page, 'greetings.zip', zipped);
  await link(page, 'Hello').click();
  await lab.press('Show solution');
  await lab.press('Check');
  await expect(page.getByText('Lesson complete.')).toBeVisible();

  await link(page, 'Course page').click();
  await importZip(page, 'greetings (1).zip', zipped);
  await expect(lab.button('Keep both')).toBeVisible();
  await lab.expectAccessible();
  await lab.press('Update');
  await expect(page.getByText('From greetings (1).zip', { exact: true })).toBeVisible();
  await lab.open(`#/learn?course=${origin}/mcp.intro`);
  await lab.press('Update');
  await expect(page).toHaveURL(/#\/learn\/greetings$/);
  await expectDone(1);

  files['/mcp.intro/hello.md'] = files['/mcp.intro/hello.md'].replace('Make 1.', `${exercise(2)}Make 1.`);
  await link(page, 'Hello').click();
  await page.reload();
  await expect.poll(() => widthOf(page, 'A wave')).toBe(90);
  await expect(page.getByText('This course has changed on its host')).toBeVisible();
  await expect(page.getByText('Make 2.')).toBeHidden();
  await page.setViewportSize({ width: 800, height: 900 });
  await lab.press('Update');
  await expect(page.getByRole('group', { name: /Exercise 2/ })).toContainText('Done');
  await expect(page.getByRole('group', { name: /Exercise 1/ })).not.toContainText('Done');

  await lab.open(`#/learn?course=${origin}/other/`);
  await lab.press('Keep both');
  await expect(page).toHaveURL(/greetings-2$/);
  for (const removed of ['greetings', 'greetings-2']) {
    await lab.open(`#/learn/${removed}`);
    await lab.press('Remove');
    await expect(page).toHaveURL(/#\/learn$/);
    await lab.open(`#/learn?course=${origin}/other/`);
    await expect(page).toHaveURL(/greetings-2$/);
    await expectDone(0);
  }
  await lab.open(`#/learn?course=${origin}/mcp.intro`);
  await expect(page.getByText('1 of 2', { exact: true })).toBeVisible();
});

test('stored courses of formats 1 and 2 keep their ids and work, beside a host’s own of the same name', async ({
  lab,
  page,
  own,
}) => {
  const origin = await hostFiles(own, {
    '/tools/course.md': '---\nid: tools\nlessons: [saws.md]\n---\n# The host’s tools',
    '/tools/saws.md': '# Saws\n\nSharp.',
  });
  let courses = `[prompts, "${origin}/tools"]`;
  await page.route('**/courses/index.yaml', (route) => route.fulfill({ body: `courses: ${courses}` }));
  await lab.open('icon.svg');
  await page.evaluate(
    storeInBrowser,
    JSON.parse(readFileSync(pathOf('e2e/stored/browser-courses-2.json'), 'utf8')),
  );

  await lab.open('#/learn');
  const row = (name) => page.getByRole('group', { name, exact: true });
  await expect(row('The host’s tools')).toContainText('0 of 1 lesson');
  await expect(link(page, 'List and get')).toBeVisible();
  await expect(row('tools')).toContainText('1 of 2 lessons');
  await expect(link(page, 'Drills')).toHaveAttribute('href', '#/learn/tools/readme-2');
  await lab.open('#/learn/tools/saws');
  await expect(page.getByText('Sharp.')).toBeVisible();
  await page.setViewportSize({ width: 800, height: 900 });
  await lab.open('#/learn/knots/reef');
  await expect.poll(() => widthOf(page, 'A knot')).toBe(90);
  await expect(page.getByRole('group', { name: /Exercise 2/ })).toContainText('Done');

  courses = `["${origin}/tools", gone]`;
  await lab.open('#/learn');
  await page.reload();
  await expect(lab.alert).toContainText(/The course gone: .*HTTP 404/);
  await expect(row('The host’s tools')).toBeVisible();
  await expect(link(page, 'List and get')).toBeHidden();
  await importZip(page, 'tools.zip', {
    '0-safety/README.md': '# Safety',
    '1-hammers/README.md': '# Hammers',
    '2-drills/README.md': '# Drills',
  });
  await expect(page.getByText('1 of 3 lessons complete')).toBeVisible();
  await expect(link(page, 'Drills')).toHaveAttribute('href', '#/learn/tools/readme-2');
});

test('course serve follows each save, and shows a fault by file and line', async ({ lab, page, own }) => {
  const { path, write } = projectIn(test.info().outputPath('project'), {
    'sea/tides.md': '# Tides\n\nFirst edition. ![A chart](chart.svg)',
    'sea/chart.svg': SVG,
  });
  const words = [COMMAND, 'course', 'serve', path('sea'), '--no-open', '--port', '0'];
  const { match, stop } = await own(startNode(words, /(http:\S+)\n/));
  await page.goto(match[1]);
  await expect.poll(() => widthOf(page, 'A chart')).toBe(90);
  write('sea/tides.md', `# Tides\n\n${fence('yaml quiz', '- question: Why?')}`);
  await expect(lab.alert).toHaveText('tides.md, line 4: choices is missing.');
  await page.reload();
  await expect(page.getByText('First edition.')).toBeVisible();
  write('sea/tides.md', '# Tides\n\nSecond edition.');
  await expect(page.getByText('Second edition.')).toBeVisible();
  await expect(lab.alert).toBeHidden();
  expect((await fetch(new URL('/course', match[1]))).status).toBe(401);
  await stop();
  await expect(lab.alert).toContainText('has stopped');
});

const TRANSLATED = {
  'course.md': '---\nmodules: [lessons]\n---\n# Sea',
  'CHANGELOG.md': '# Changes',
  'lessons/1-tides.md': `# Tides\n\n${exercise('1')}`,
  'localisation/es-es/1-mareas.md': `# Mareas\n\n${exercise('2')}`,
  'localisation/es-es/2-olas.md': '# Olas',
};

test('a repository is imported as a zip or a folder', async ({ lab, page }) => {
  await test.step('a repository imports in the language that is picked, and says what it left out', async () => {
    await lab.open('#/learn');
    const notes = page.getByRole('note', { name: 'About this import' });
    await importZip(page, 'sea.zip', TRANSLATED);
    await expect(lab.dialog).toContainText('Pick a language');
    await lab.expectAccessible();
    await lab.dialog.getByRole('button', { name: 'The original' }).click();
    await expect(link(page, 'Tides')).toBeVisible();
    await page.reload();
    await expect(notes).toContainText(/es-es \(2 files\).*“modules” was not used.*CHANGELOG\.md/);
    await expect(link(page, 'Changes').or(link(page, 'Mareas'))).toHaveCount(0);
    await lab.expectAccessible();

    await importZip(page, 'sea.zip', TRANSLATED);
    await lab.dialog.getByRole('button', { name: 'Spanish' }).click();
    await expect(page).toHaveURL(/#\/learn\/sea-es-es$/);
    await expect(link(page, 'Mareas')).toBeVisible();
  });

  await test.step('a folder is picked from the disk', async () => {
    const folder = test.info().outputPath('coast');
    for (const name of ['Cliffs', 'Dunes']) {
      mkdirSync(`${folder}/${name}`, { recursive: true });
      writeFileSync(`${folder}/${name}/README.md`, `# ${name}\n\n![A chart](chart.svg)`);
      writeFileSync(`${folder}/${name}/chart.svg`, SVG);
    }
    await lab.open('#/learn');
    await page.getByLabel('Course folder').setInputFiles(folder);
    await link(page, 'Cliffs').click();
    await expect.poll(() => widthOf(page, 'A chart')).toBe(90);
  });
});

test('the command says what it left out of a repository, and takes a translation', async () => {
  const { path } = projectIn(test.info().outputPath('sea'), TRANSLATED);
  const verify = (...words) =>
    runCommand(['course', 'verify', path('.'), '--json', '--no-mutations', ...words]);
  const fileOf = ({ stdout }) => JSON.parse(stdout).checks[0].file;
  const original = await verify();
  expect(original.stderr).toMatch(/es-es.*“modules” was not used.*CHANGELOG\.md.*--translation CODE/s);
  expect([original.code, fileOf(original)]).toEqual([0, 'lessons/1-tides.md']);
  expect(fileOf(await verify('--translation', 'es-es'))).toBe('1-mareas.md');
  expect((await verify('--translation', 'de')).stdout).toContain('one of: original, es-es');
});

test('a link opens the kept copy while its host hangs or is down, and names the cause', async ({
  lab,
  page,
  own,
  context,
}) => {
  const CORS = { 'access-control-allow-origin': '*' };
  const waiting = [];
  let answer = (response) => response.writeHead(200, CORS).end('# Tides\n\nLow water.');
  const host = createServer((_, response) => answer(response));
  await once(host.listen(0, '127.0.0.1'), 'listening');
  await own({ close: () => closeServer(host) });
  const note = page.getByText('This is the copy from your last visit');
  const follow = async (text) => {
    await lab.open(`#/learn?course=http://127.0.0.1:${host.address().port}/tides.md`);
    await expect(page).toHaveURL(/#\/learn\/tides\/tides$/);
    await expect(page.getByText(text)).toBeVisible();
  };
  await follow('Low water.');
  await link(page, 'Learn').click();

  answer = (response) => waiting.push(response);
  await follow('Low water.');
  await expect(note).toContainText('Its host has not answered yet.');
  answer = (response) => response.writeHead(200, CORS).end('# Tides\n\nHigh water.');
  waiting.forEach(answer);
  await expect(page.getByText('High water.')).toBeVisible();
  await expect(note).toBeHidden();

  answer = (response) => response.end('# Tides');
  await follow('High water.');
  await expect(note).toContainText('does not send Access-Control-Allow-Origin');
  answer = (response) => response.destroy();
  await follow('High water.');
  await expect(note).toContainText('Its host could not be reached.');
  await context.setOffline(true);
  await follow('High water.');
  await expect(note).toContainText('This browser is offline.');
  await context.setOffline(false);
  await link(page, 'Explore').click();
  await expect(note).toBeHidden();
});
