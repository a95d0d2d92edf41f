import { expect, test } from './support/fixtures';

test('the shared controls work by keyboard', async ({ lab, page }) => {
  await test.step('the menu and the tabs by keyboard, with the focus given back', async () => {
    await lab.open();
    await lab.get('summarize', { text: 'tides' });
    const tabs = lab.result.getByRole('tab');
    await tabs.first().click();
    for (const [key, tab] of [
      ['End', tabs.last()],
      ['ArrowRight', tabs.first()],
    ]) {
      await page.keyboard.press(key);
      await expect(tab).toBeFocused();
      await expect(tab).toHaveAttribute('aria-selected', 'true');
    }

    const opener = lab.button('Recent servers');
    const menu = page.getByRole('menu', { name: 'Recent servers' });
    const item = (name) => menu.getByRole('menuitem', { name });
    await opener.press('Enter');
    await expect(item('Built-in')).toBeFocused();
    await lab.expectAccessible();
    for (const [key, name] of [
      ['ArrowUp', 'Disconnect'],
      ['i', 'Import'],
    ]) {
      await page.keyboard.press(key);
      await expect(item(name)).toBeFocused();
    }
    await page.keyboard.press('Enter');
    await expect(lab.dialog).toBeVisible();
    await page.keyboard.press('Escape');
    await expect(opener).toBeFocused();

    for (const close of [
      () => page.keyboard.press('Escape'),
      () => page.keyboard.press('Tab'),
      () => opener.click(),
    ]) {
      await opener.dblclick();
      await expect(item('Built-in')).toBeFocused();
      await close();
      await expect(menu).toBeHidden();
      await expect(opener).toBeFocused();
    }
    await opener.click();
    await lab.field('text').click();
    await expect(menu).toBeHidden();
    await expect(lab.field('text')).toBeFocused();
  });

  await test.step('the palette offers the declared buttons that can be pressed now, and no others', async () => {
    const offered = async (query) => {
      await page.keyboard.press('ControlOrMeta+k');
      await page.getByRole('combobox', { name: 'Command' }).fill(query);
      return lab.dialog.getByRole('option');
    };
    await page.setViewportSize({ width: 800, height: 720 });
    await lab.open('#/playground');
    await expect(lab.button('Reset the code')).toBeDisabled();
    await expect(page.locator('form[aria-label=Arguments]')).toBeAttached();
    // One is disabled, and the other in the pane that is not shown.
    for (const query of ['reset the code', 'refresh the lists']) {
      await expect(await offered(query)).toHaveCount(0);
      await page.keyboard.press('Escape');
    }
    await (await offered('pane explorer')).click();
    await (await offered('refresh the lists')).click();
    await expect(lab.button('Refresh the lists')).toBeFocused();

    await lab.open('#/learn/prompts/what-a-prompt-is');
    await expect(lab.button('Check')).toBeVisible();
    await expect(await offered('clear the console')).toHaveCount(0);
    await page.keyboard.press('Escape');
    await (await offered('check:')).click();
    await expect(page.getByText(/^Not yet/)).toBeVisible();
  });
});
