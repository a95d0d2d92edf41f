// Keystrokes in the argument form, each timed from the key going down to the end of the frame that shows it.
const KEYS = 'abcdefghi';
/** Long enough for the check of one keystroke to start, so that its cost falls on the next. */
const BETWEEN_KEYS_MS = 200;
const LINE = 'The quick brown fox said "hello" to the lazy dog, and went on its way.\n';
const LONG_TEXT = LINE.repeat(Math.ceil(2_000_000 / LINE.length));

async function medianKeystroke(page, box) {
  await box.focus();
  await page.waitForTimeout(1000);
  const times = [];
  for (const key of KEYS) {
    const watch = await box.evaluateHandle((element) => ({
      ms: new Promise((resolve) => {
        const onKey = ({ timeStamp }) =>
          element.addEventListener(
            'input',
            () =>
              requestAnimationFrame(() => {
                const { port1, port2 } = new MessageChannel();
                port1.onmessage = () => resolve(performance.now() - timeStamp);
                port2.postMessage('');
              }),
            { once: true },
          );
        element.addEventListener('keydown', onKey, { once: true });
      }),
    }));
    await page.keyboard.press(key);
    times.push(await watch.evaluate(({ ms }) => ms));
    await page.waitForTimeout(BETWEEN_KEYS_MS);
  }
  if (!(await box.evaluate((element, keys) => element.value.endsWith(keys), KEYS)))
    throw new Error('Keys were lost.');
  return times.toSorted((a, b) => a - b)[Math.floor(times.length / 2)];
}

/** Not `fill`, which takes minutes over this many lines. */
const putLongText = (box) =>
  box.evaluate((element, text) => {
    element.setRangeText(text, 0, 0, 'end');
    element.dispatchEvent(new Event('input', { bubbles: true }));
  }, LONG_TEXT);

export async function inWideForm(page, product, url) {
  await product.prepare(page, url);
  await page.goto(`${product.link(url)}&tool=fill`);
  const boxes = page.locator('form[aria-label=Arguments] textarea');
  await boxes.nth(1999).waitFor({ state: 'attached' });
  return medianKeystroke(page, await boxes.nth(1000).elementHandle());
}

/** The bare textarea has the size and the font of the form's. */
export async function inLongArgument(page, product, url) {
  await product.prepare(page, url);
  await page.goto(`${product.link(url)}&prompt=echo`);
  const box = await product.field(page, 'text').elementHandle();
  await putLongText(box);
  const time = await medianKeystroke(page, box);
  const style = await box.evaluate((element) => {
    const { width, height, font, padding } = getComputedStyle(element);
    return `box-sizing:border-box;width:${width};height:${height};font:${font};padding:${padding}`;
  });
  await page.goto('about:blank');
  await page.setContent(`<textarea spellcheck="false" style='${style}'></textarea>`);
  const bare = await page.locator('textarea').elementHandle();
  await putLongText(bare);
  return { time, floor: await medianKeystroke(page, bare) };
}
