import { expectOnlyChosenAccepted, openEmpty, storedCode } from './support/editor';
import { expect, test } from './support/fixtures';
import { holdPython } from './support/held-files';

test('the editor knows Python', async ({ lab, page }) => {
  test.slow();
  const { keyboard } = page;
  const clear = async () => {
    await page.getByRole('textbox', { name: 'Server code' }).focus();
    for (const key of ['ControlOrMeta+a', 'Backspace']) await keyboard.press(key);
  };
  await holdPython(page);
  await openEmpty(lab, 'python');

  await test.step('typing indents as Python does, a paste stays as it is, and Tab is no trap', async () => {
    await keyboard.type('def f(\na,');
    await keyboard.press('ArrowDown');
    await keyboard.type(':  # why\ntry:\nif a:\nb = 1\nelse:\npass\nexcept E:\nreturn 2\nc = 3');
    const typed = `def f(
    a,
):  # why
    try:
        if a:
            b = 1
        else:
            pass
    except E:
        return 2
    c = 3`;
    await expect.poll(() => storedCode(page, 'python')).toBe(typed);

    await keyboard.press('Enter');
    for (const key of ['Tab', 'Tab', 'Backspace', '4']) await keyboard.press(key);
    await expect.poll(() => storedCode(page, 'python')).toBe(`${typed}\n        4`);
    await keyboard.press('Shift+Tab');
    await expect.poll(() => storedCode(page, 'python')).toBe(`${typed}\n    4`);

    const pasted = 'if a:\n\tb\n      else:\n  return\n  c:';
    await lab.pasteInEditor(pasted);
    await expect.poll(() => storedCode(page, 'python')).toBe(pasted);

    const input = page.getByRole('textbox', { name: 'Server code' });
    await keyboard.press('Escape');
    await keyboard.press('Tab');
    await expect(input).not.toBeFocused();
    await keyboard.press('Shift+Tab');
    await expect(input).toBeFocused();
    await keyboard.press('Shift+Tab');
    await expect(input).not.toBeFocused();
    expect(await storedCode(page, 'python')).toBe(pasted);
  });

  await test.step('Enter accepts only a suggestion that was chosen, and Tab any', async () => {
    await expectOnlyChosenAccepted(lab, 'python', 'mcp = mcq = 1');
  });

  await test.step('the SDK’s names are completed, imported and explained', async () => {
    const accept = async (name) => {
      // The names load after the editor does.
      await expect(async () => {
        await keyboard.press('Control+Space');
        await expect(page.locator('.suggest-widget .focused')).toContainText(name, { timeout: 2000 });
      }).toPass();
      await keyboard.press('Enter');
    };
    await clear();
    await keyboard.type('app = MCPSe');
    await accept('MCPServer');
    await keyboard.type('()\n@app.res');
    await accept('resource');
    // Monaco closes a bracket only once it has coloured the lines above, which it does when the page is idle.
    await expect(page.locator('.view-lines').getByText('@app', { exact: true })).toBeVisible();
    await keyboard.type('("a://b", mim');
    await accept('mime_type=');
    await expect
      .poll(() => storedCode(page, 'python'))
      .toBe(
        'from mcp.server.mcpserver import MCPServer\napp = MCPServer()\n@app.resource("a://b", mime_type=)',
      );
    await expect(page.locator('.parameter-hints-widget .parameter.active')).toHaveText(/^mime_type: str/);

    await keyboard.press('Escape');
    await page
      .locator('.view-line')
      .last()
      .hover({ position: { x: 70, y: 8 } });
    await expect(page.locator('.monaco-hover:visible')).toContainText(
      /register a function as a resource.*uri:\sstr/s,
    );
  });
});
