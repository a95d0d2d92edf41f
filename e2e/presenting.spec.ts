// The presenter's view, at 150% zoom on a projector of 1280 × 720.
import { expect, test } from './support/fixtures';

test.use({ viewport: { width: 853, height: 480 } });

const WHOLE = { ratio: 0.99 };
const sizeOf = (text) => text.evaluate((element) => parseFloat(getComputedStyle(element).fontSize));

test('a teacher presents a lesson, then the explorer', async ({ lab, page }) => {
  await test.step('arrow keys step through a lesson, whose live blocks keep their state and their keys', async () => {
    const heading = (name) => page.getByRole('heading', { name, exact: true });
    const expectSection = (number) => expect(page.getByText(`Section ${number} of 6`)).toBeVisible();
    await lab.open('#/learn/prompts/what-a-prompt-is');
    await expect(heading('Get one')).toBeVisible();
    await lab.press('Start the presenter’s view');
    await page.keyboard.press('ArrowLeft');
    await expectSection(1);
    await expect(heading('Get one')).toBeHidden();

    await page.keyboard.press('ArrowRight');
    await expect(heading('Get one')).toBeInViewport();
    await expect(heading('Who does what')).toBeHidden();
    await lab.field('question').fill('Is it blue?');
    await page.keyboard.press('ArrowLeft');
    await lab.press('Get');
    await expect(lab.result).toContainText('Is it blue?');
    await lab.tab('Raw');
    await page.keyboard.press('ArrowLeft');
    await expectSection(2);
    await lab.expectAccessible();
    await lab.press('Next section');
    await page.keyboard.press('ArrowLeft');
    await expect(lab.result).toContainText('Is it blue?');

    // A remote control's key goes through a long section before it leaves it.
    await page.keyboard.press('PageDown');
    await expect(heading('Get one')).not.toBeInViewport();
    await expectSection(2);

    for (const key of Array(3).fill('ArrowRight')) await page.keyboard.press(key);
    await page.getByRole('region', { name: 'Exercise' }).locator('.view-lines').first().click();
    await page.mouse.move(0, 0);
    for (const key of ['ArrowRight', 'Escape']) await page.keyboard.press(key);
    await expectSection(5);
    await lab.press('Next section');
    await page.keyboard.press('ArrowRight');
    await expectSection(6);
    await expect(page.getByRole('link', { name: /^Next: / })).toBeVisible();

    await page.keyboard.press('Escape');
    await expect(heading('Get one')).toBeVisible();
    await expect(heading('Check yourself')).toBeInViewport();
  });

  await test.step('the form, the result and the Wire are all in sight after Get', async () => {
    await page.getByRole('link', { name: 'Open in Explore' }).click();
    const question = lab.field('question');
    await expect(page).toHaveURL(/#\/explore/);
    await question.fill('Is the lamp blue?');
    const usual = await sizeOf(question);
    await page.keyboard.press('ControlOrMeta+k');
    await page.getByRole('combobox', { name: 'Command' }).fill('projector');
    await page.keyboard.press('Enter');
    await lab.press('Get');
    await expect(lab.messages.first()).toBeInViewport();
    await expect(question).toBeInViewport(WHOLE);
    await expect(lab.button('Get')).toBeInViewport(WHOLE);
    await expect(lab.traffic.last()).toContainText('prompts/get');
    for (const row of [-1, -2, -3, -4]) await expect(lab.traffic.nth(row)).toBeInViewport({ ratio: 0.9 });
    expect(await sizeOf(question)).toBeGreaterThan(usual);
    await expect(page.getByRole('navigation', { name: 'Screens' }).getByRole('link')).toHaveCount(4);
    await lab.expectAccessible();

    // Escape closes what is open first.
    await page.keyboard.press('ControlOrMeta+k');
    await expect(lab.dialog).toBeVisible();
    await page.keyboard.press('Escape');
    await lab.press('Find');
    await page.keyboard.press('Escape');
    await expect(lab.button('End the presenter’s view')).toBeVisible();
    await page.keyboard.press('Escape');
    await expect(lab.button('Start the presenter’s view')).toBeVisible();
    expect(await sizeOf(question)).toBe(usual);
    await expect(question).toHaveValue('Is the lamp blue?');
  });
});
