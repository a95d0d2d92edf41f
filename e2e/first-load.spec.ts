import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from './support/fixtures';
import { pathOf } from '../test-support/paths.mjs';

const html = readFileSync(pathOf('dist/web/index.html'), 'utf8');
const isFirstLoad = (url) => html.includes(url.pathname.split('/').at(-1));

test('the first load alone lists the prompts, and looks as it does with every style', async ({
  lab,
  page,
  visit,
}) => {
  await page.route(
    (url) => /\.(js|css)$/.test(url.pathname) && !isFirstLoad(url),
    () => {},
  );
  await visit('plain');
  await expect(lab.option('echo')).toBeVisible();
  const name = readdirSync(pathOf('dist/web/assets')).find((file) => file.startsWith('styles-'));
  // In one task, so that nothing else changes between the two.
  const [first, whole] = await page.evaluate(
    (css) => {
      const looks = () =>
        Array.from(document.querySelectorAll('body, body *'), (element) => {
          const style = getComputedStyle(element);
          const properties = Array.from(style).filter((property) => !property.startsWith('--'));
          return `${element.getAttribute('class')}: ${properties.map((one) => style.getPropertyValue(one)).join()}`;
        });
      const before = looks();
      document.head.append(Object.assign(document.createElement('style'), { textContent: css }));
      return [before, looks()];
    },
    readFileSync(pathOf(`dist/web/assets/${name}`), 'utf8'),
  );
  expect(first).toEqual(whole);
});

test('the handshake does not wait for React, and the Wire has all of it', async ({ lab, page, visit }) => {
  const server = await visit('plain');
  await expect(lab.option('echo')).toBeVisible();
  // The page is drawn only after it has asked for the prompts.
  const asked = page.waitForRequest((request) => request.postData()?.includes('prompts/list'));
  await page.route('**/render-*.js', (route) => asked.then(() => route.continue()));
  await page.reload();
  await expect(lab.option('echo')).toBeVisible();
  await expect(lab.address).toHaveValue(server.url);
  for (const method of ['server/discover', 'prompts/list'])
    await expect(
      page.getByRole('region', { name: 'Wire' }).getByRole('option', { name: method }),
    ).toBeVisible();
});

test('a failure to connect is explained even when its diagnosis cannot be fetched', async ({
  page,
  visit,
}) => {
  await page.route('**/diagnosis-*.js', (route) => route.abort());
  await visit({ intercept: ({ res }) => res.writeHead(503).end('Down for repairs') });
  await expect(page.getByRole('main')).toContainText('Down for repairs');
});
