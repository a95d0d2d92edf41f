import { expect, test } from './support/fixtures';

const HELPDESK = '#/explore?server=builtin:helpdesk';
const ORDER = `${HELPDESK}&prompt=order_summary&args={"order_id":"A-1001"}`;

/** Each stop goes on from the one before, and returns what shows that it has arrived. */
const TOURS = {
  'the explorer': {
    async catalog(lab) {
      await lab.open(HELPDESK);
      return lab.option('summarize');
    },
    async overview(lab) {
      await lab.press('Overview');
      return lab.page.getByText('Handshake details');
    },
    async tool(lab) {
      await lab.open(`${HELPDESK}&tool=add_numbers`);
      await lab.press('Call');
      return lab.messages.or(lab.alert);
    },
    async resource(lab) {
      await lab.open(`${HELPDESK}&resource=notes://welcome`);
      await lab.press('Read');
      return lab.messages;
    },
    async prompt(lab) {
      await lab.open(ORDER);
      await lab.press('Get');
      await lab.field('order_id').fill('A-10');
      await expect(lab.messages).toHaveCount(2);
      return lab.suggestions;
    },
    async 'JSON, trace'(lab) {
      await lab.tab('JSON');
      await lab.tab('Trace');
      await expect(lab.button('Try to break out').first()).toBeVisible();
      return lab.page.locator('.view-line');
    },
    async 'wire entry, diagram'(lab) {
      await lab.press('Show this exchange');
      await lab.tab('Diagram');
      await expect(lab.button('Next', lab.wire)).toBeVisible();
      await lab.press('Show this exchange');
      return lab.button('Edit and resend');
    },
    async audit(lab) {
      await lab.open(`${HELPDESK}&page=audit`);
      await lab.press('Run the audit');
      // The list of rules has this name too, until the findings replace it.
      return lab.page.getByRole('article').filter({ hasText: 'marker-breakout' });
    },
    async cases(lab) {
      await lab.open(`${HELPDESK}&page=cases`);
      return lab.page.getByText('No cases for this server yet');
    },
  },
  'the other screens': {
    async chat(lab) {
      await lab.open(ORDER.replace('explore', 'chat'));
      await lab.press('Insert');
      return lab.page.getByRole('log').getByRole('article');
    },
    async courses(lab) {
      await lab.open('#/learn');
      return lab.page.getByRole('link', { name: 'List and get' });
    },
    async course(lab) {
      await lab.open('#/learn/prompts');
      return lab.button('Verify course');
    },
    async lesson(lab) {
      await lab.open('#/learn/prompts/embedded-resources');
      await lab.press('Check');
      return lab.page.getByText(/^Not yet/);
    },
    async playground(lab) {
      await lab.open('#/playground');
      await expect(lab.page.getByRole('status', { name: 'Server' })).toContainText('Running');
      return lab.page.locator('.view-line');
    },
    async 'no such page'(lab) {
      await lab.open('#/nowhere');
      return lab.page.getByText('There is no page');
    },
  },
  'the dialogs': {
    async failure(lab, serve) {
      await lab.open(HELPDESK);
      await expect(lab.option('summarize')).toBeVisible();
      await lab.connect((await serve('no-cors')).url);
      return lab.alert;
    },
    async settings(lab) {
      await lab.page.getByRole('banner').getByRole('button', { name: 'Server settings' }).click();
      return lab.page.getByLabel('Bearer token');
    },
    async palette(lab) {
      await lab.page.keyboard.press('Escape');
      await lab.page.keyboard.press('ControlOrMeta+k');
      // The list draws only what is in view, and the lessons come last.
      const query = lab.dialog.getByRole('combobox');
      await query.fill('completion');
      await expect(lab.dialog.getByRole('option', { name: 'Completion Lesson' })).toBeVisible();
      await query.clear();
      return lab.dialog.getByRole('option', { name: 'Import servers' });
    },
    async import(lab) {
      await lab.dialog.getByRole('option', { name: 'Import servers' }).click();
      return lab.dialog.getByRole('textbox');
    },
    async workspace(lab) {
      await lab.page.keyboard.press('Escape');
      await lab.press('Your work');
      await lab.press('Erase everything');
      return lab.button('Keep it');
    },
  },
};

for (const width of [1440, 390]) {
  test(`every screen at ${width} px, light and dark: no axe violation or sideways scroll`, async ({
    lab,
    page,
    serve,
  }) => {
    test.slow();
    await page.setViewportSize({ width, height: 900 });
    await page.emulateMedia({ reducedMotion: 'reduce' });
    const schemes = ['light', 'dark'];
    for (const [tour, stops] of Object.entries(TOURS))
      await test.step(tour, async () => {
        for (const [stop, reach] of Object.entries(stops)) {
          await expect((await reach(lab, serve)).first(), stop).toBeVisible();
          for (const colorScheme of schemes) {
            await page.emulateMedia({ colorScheme });
            await expect(page.locator('html')).toHaveAttribute('data-theme', colorScheme);
            await lab.expectAccessible(`${stop}, ${colorScheme}`);
          }
          // The next stop starts in the scheme that this one ended in, which saves a redraw.
          schemes.reverse();
        }
      });
  });
}

/** Fails if the focus is trapped, or if Tab never reaches the target. */
async function tabTo(page, target) {
  await expect(target).toBeVisible();
  const hasFocus = () => target.evaluate((element) => element.contains(document.activeElement));
  for (let presses = 0; presses < 80 && !(await hasFocus()); presses++) await page.keyboard.press('Tab');
  expect(await hasFocus()).toBe(true);
}

test('by keyboard alone', async ({ lab, page }) => {
  test.slow();
  await test.step('the main job by keyboard alone, through the JSON editor, with the result announced', async () => {
    await lab.open();
    await expect(lab.option('order_summary')).toBeVisible();
    await tabTo(page, page.getByRole('searchbox', { name: 'Filter' }));
    await page.keyboard.type('order_s');
    await page.keyboard.press('Enter');
    await tabTo(page, lab.field('order_id'));
    await page.keyboard.type('A-10');
    await expect(lab.suggestions).toHaveCount(3);
    for (const key of ['ArrowDown', 'Enter']) await page.keyboard.press(key);
    await tabTo(page, lab.form.getByRole('tablist'));
    await page.keyboard.press('ArrowRight');
    await tabTo(page, page.locator('.monaco-editor').first());
    await tabTo(page, lab.button('Get'));
    await page.keyboard.press('Enter');
    await expect(lab.messages.first()).toContainText('orders://A-1001');
    await expect(lab.result.getByRole('status').first()).toContainText('2 messages');
  });

  await test.step('a lesson by keyboard alone, from the palette to its last question', async () => {
    await page.keyboard.press('ControlOrMeta+k');
    await expect(page.getByRole('combobox', { name: 'Command' })).toBeFocused();
    await page.keyboard.type('what a prompt');
    await expect(lab.dialog.getByRole('option')).toHaveCount(1);
    await page.keyboard.press('Enter');

    const exercise = page.getByRole('group', { name: /^Exercise/ });
    // The explorer has a Get button too.
    await expect(exercise).toBeVisible();
    await tabTo(page, lab.button('Get'));
    await page.keyboard.press('Enter');
    await expect(lab.messages).toContainText('desk lamp');
    await tabTo(page, exercise.locator('.monaco-editor').first());
    await page.keyboard.press('ControlOrMeta+Enter');
    await expect(exercise.getByRole('status')).toHaveText(/^Not yet/);
    for (const name of ['Show solution', 'Check']) {
      await tabTo(page, lab.button(name));
      await page.keyboard.press('Enter');
    }
    await expect(exercise.getByRole('status')).toHaveText(/^Passed/);
    for (const question of [/^Who decides/, /^You get/]) {
      await tabTo(page, page.getByRole('group', { name: question }));
      await page.keyboard.press('ArrowDown');
    }
    await expect(page.getByText('Lesson complete.')).toBeVisible();
  });
});

test('the palette and dialogs', async ({ lab, page }) => {
  await test.step('a dialog opens and closes in one step, so that no key falls in between', async () => {
    await lab.open();
    const watching = await page.evaluateHandle(() => ({
      isOpenOnArrival: new Promise((resolve) =>
        new MutationObserver(() => {
          const dialog = document.querySelector('dialog');
          if (dialog) resolve(dialog.open);
        }).observe(document, { childList: true, subtree: true }),
      ),
    }));
    await lab.press('Your work');
    expect(await watching.evaluate(({ isOpenOnArrival }) => isOpenOnArrival)).toBe(true);

    // Dismissing a file chooser sends a `cancel` too, which bubbles.
    await page.getByLabel('Import a workspace').dispatchEvent('cancel');
    const isLeftBehind = await lab.dialog.evaluate(async (dialog) => {
      dialog.requestClose();
      await Promise.resolve();
      return dialog.isConnected;
    });
    expect(isLeftBehind).toBe(false);
    await expect(lab.button('Your work')).toBeFocused();

    await page.keyboard.press('ControlOrMeta+k');
    await lab.dialog.getByRole('combobox').fill('old query');
    await page.keyboard.press('Escape');
    await page.keyboard.press('ControlOrMeta+k');
    await expect(lab.dialog.getByRole('combobox')).toHaveValue('');
    await page.keyboard.press('Escape');
  });

  await test.step('the palette reaches items, screens and actions, and Back and Forward retrace the way', async () => {
    const heading = page.getByRole('main').getByRole('heading').first();
    const WAY = [
      ['triage_message_unsafe', 'triage_message_unsafe'],
      ['refund tool', 'refund_order'],
      ['notes://welcome', 'welcome'],
      ['audit the', 'Audit'],
      ['learn screen', 'Learn MCP'],
    ];
    await expect(lab.option('notes://welcome', 'Resources')).toBeVisible();
    await expect(lab.option('refund_order', 'Tools')).toBeVisible();
    for (const [query, shown] of WAY) {
      await page.keyboard.press('ControlOrMeta+k');
      await page.getByRole('combobox', { name: 'Command' }).fill(query);
      await page.keyboard.press('Enter');
      await expect(heading).toContainText(shown);
    }
    for (const [, shown] of WAY.toReversed().slice(1)) {
      await page.goBack();
      await expect(heading).toContainText(shown);
    }
    await page.goForward();
    await expect(heading).toContainText('refund_order');
    await expect(page).toHaveTitle('refund_order · Explore · MCP Lab');

    await page.keyboard.press('ControlOrMeta+k');
    await page.getByRole('combobox', { name: 'Command' }).fill('call');
    await page.keyboard.press('Enter');
    await expect(lab.result.getByRole('status').first()).toContainText('error');
  });
});
