import { lineBox } from './support/editor';
import { expect, test } from './support/fixtures';

test.use({ viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true });

test('a first tap in a tall editor puts the caret there, and the page stays', async ({ lab, page }) => {
  await lab.open('#/learn/tools/first-tool');
  const lines = page.getByRole('group', { name: /^Exercise: / }).locator('.view-line');
  const line = lines.filter({ hasText: /return\sserver;/ });
  // Monaco draws its lines again as it colours them.
  await expect(async () => {
    await line.evaluate((element) =>
      element
        .closest('.lesson')
        .closest('.overflow-y-auto')
        .scrollBy(0, element.getBoundingClientRect().y - 200),
    );
    const editor = await page.locator('.monaco-editor').first().boundingBox();
    expect(editor.y, 'Line 1 is out of view').toBeLessThan(0);
  }).toPass({ timeout: 20000 });

  const { x, y, width, height } = await lineBox(line);
  await page.touchscreen.tap(x + width * 0.8, y + height / 2);
  await expect(page.locator('.monaco-editor.focused')).toBeVisible();
  await page.keyboard.type(' //');
  await expect(lines.filter({ hasText: /return\sserver;\s\/\// })).toBeVisible();
  expect((await lineBox(line)).y).toBe(y);
});
