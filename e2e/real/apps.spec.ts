// The official example Apps in the built page, each served over stdio by the built command.
import { App } from '../support/app';
import { expect, test as base } from '../support/fixtures';
import { pathOf } from '../../test-support/paths.mjs';

const test = base.extend({
  open: ({ lab, page, command }, use) =>
    use(async (name, tool) => {
      const program = pathOf(`e2e/real/node_modules/@modelcontextprotocol/server-${name}/dist/index.js`);
      await page.goto((await command(['--', process.execPath, program, '--stdio'])).link);
      const app = new App(lab);
      await app.show(tool);
      return app;
    }),
});

const TIME = /\d{4}-\d\d-\d\dT[\d:.]+Z/;

for (const name of ['basic-vanillajs', 'basic-react'])
  test(`${name} shows the time, asks for a new one, and sends a message and a link`, async ({
    lab,
    open,
  }) => {
    const app = await open(name, 'get-time');
    const [first] = TIME.exec(await lab.messages.first().textContent());
    const shown = app.frame.locator('code');
    await expect(shown).toHaveText(first);
    await lab.press('Get Server Time', app.frame);
    await lab.press('Approve', app.request);
    await expect(shown).not.toHaveText(first);
    await expect(shown).toHaveText(TIME);

    await lab.press('Send Log', app.frame);
    await expect(lab.traffic.filter({ hasText: 'App notifications/message' })).toHaveCount(1);
    await lab.press('Open Link', app.frame);
    await expect(app.request).toContainText('modelcontextprotocol.io');
    await lab.press('Refuse', app.request);
    await lab.press('Send Message', app.frame);
    await lab.press('Approve', app.request);
    await expect(app.notes).toHaveText('Its message was added to the conversation in Chat.');
  });

test('budget-allocator draws its data, follows the theme, and works its sliders', async ({
  lab,
  page,
  open,
}) => {
  const app = await open('budget-allocator', 'get-budget-data');
  const status = app.frame.locator('#status-bar');
  await expect(status).toContainText('$100,000 / $100,000');
  await app.frame.getByRole('slider').first().press('Home');
  await expect(status).toContainText('$75,000 / $100,000');
  // This App goes by prefers-color-scheme, which must follow the page's theme and not the system's.
  await page.emulateMedia({ colorScheme: null });
  await lab.press('Use the dark theme');
  await expect(app.frame.locator('body')).toHaveCSS('background-color', 'rgb(17, 24, 39)');
  await expect(app.panel.getByRole('alert')).toHaveCount(0);
});
