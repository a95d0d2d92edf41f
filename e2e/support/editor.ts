import { expect } from '@playwright/test';

/** The playground's editor, on code that waits for Run. */
export async function openEmpty(lab, language) {
  await lab.open(`#/playground?code=2.${language}.0.`);
  await expect(lab.page.getByText('This code came from a link')).toBeVisible();
  await lab.page.locator('.monaco-editor .view-lines').click();
  await lab.page.mouse.move(0, 0);
}

/** Monaco replaces a line's element when it colours the line, and a replaced element has no box. */
export async function lineBox(line) {
  let box;
  await expect.poll(async () => (box = await line.boundingBox())).not.toBeNull();
  return box;
}

/** What has been typed since `openEmpty`. */
export const storedCode = (page, language) =>
  page.evaluate(
    (key) => JSON.parse(localStorage.getItem(key)).data,
    `mcp-lab:playground:shared-0${language === 'python' ? '.py' : ''}`,
  );

/** Enter accepts only a suggestion that was chosen, and Tab any. `declaration` declares `mcp` and `mcq`. */
export async function expectOnlyChosenAccepted(lab, language, declaration) {
  const { page } = lab;
  const { keyboard } = page;
  await lab.pasteInEditor(`${declaration}\n`);
  for (const keys of [['Tab', 'Enter'], ['ArrowDown', 'ArrowUp', 'Enter', 'Enter'], ['Enter']]) {
    // The names load after the editor does.
    await expect(async () => {
      await keyboard.press('Shift+Home');
      await keyboard.type('mc');
      await expect(page.locator('.suggest-widget.visible .focused')).toContainText('mcp', { timeout: 3000 });
    }).toPass({ timeout: 60_000 });
    for (const key of keys) await keyboard.press(key);
  }
  await expect.poll(() => storedCode(page, language)).toBe(`${declaration}\nmcp\nmcp\nmc\n`);
}
