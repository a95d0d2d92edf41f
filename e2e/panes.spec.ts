import { expect, test } from './support/fixtures';

test('the panes can be resized', async ({ lab, page, visit }) => {
  await test.step('a divider follows the pointer and the keys, stops at its limit, and resets', async () => {
    await visit('plain');
    const divider = page.getByRole('separator', { name: 'Resize the catalog' });
    const width = async () =>
      Math.round((await page.getByRole('navigation', { name: 'Catalog' }).boundingBox()).width);
    await divider.hover();
    await page.mouse.down();
    await page.mouse.move(720, 300);
    await page.mouse.up();
    await page.mouse.move(900, 300);
    await expect(divider).toHaveAttribute('aria-valuenow', '50');
    await divider.press('ArrowLeft');
    await expect(divider).toHaveAttribute('aria-valuenow', '45');
    await divider.press('Home');
    await expect.poll(width).toBe(160);
    await divider.dblclick();
    await expect.poll(width).toBe(310);
  });

  await test.step('the Wire folds when its divider reaches the bottom, and opens from there', async () => {
    const divider = page.getByRole('separator', { name: 'Resize the bottom panel' });
    await divider.press('End');
    await expect(lab.button('Wire')).toHaveAttribute('aria-expanded', 'false');
    await divider.press('ArrowUp');
    await expect(lab.button('Wire')).toHaveAttribute('aria-expanded', 'true');
  });
});
