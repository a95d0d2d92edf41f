export async function heapOf(page) {
  const session = await page.context().newCDPSession(page);
  await session.send('HeapProfiler.collectGarbage');
  const { usedSize, backingStorageSize = 0 } = await session.send('Runtime.getHeapUsage');
  await session.detach();
  return (usedSize + backingStorageSize) / 1e6;
}

/** Runs in the page: presses Get and Connect, each time waiting for the outcome. */
async function wear({ gets, reconnects }) {
  const frame = () => new Promise(requestAnimationFrame);
  const button = (name) =>
    [...document.querySelectorAll('button')].find(({ textContent }) => textContent === name);
  const replace = async (name, find) => {
    const before = find();
    button(name).click();
    do await frame();
    while (!find() || find() === before);
  };
  for (let count = 0; count < gets; count++) await replace('Get', () => document.querySelector('article'));
  for (let count = 0; count < reconnects; count++) await replace('Connect', () => button('Get'));
}

/** The heap in MB after each round of 1,000 Gets and 100 reconnects. A reconnect starts a new wire log. */
export async function heapAfterWear(page, product) {
  await page.locator(product.selectors.prompt).first().click();
  await product.field(page, 'text').fill('hi');
  const heaps = [];
  for (const round of [
    { gets: 50, reconnects: 5 },
    ...Array.from({ length: 5 }, () => ({ gets: 1000, reconnects: 100 })),
  ]) {
    await page.evaluate(wear, round);
    heaps.push(await heapOf(page));
  }
  return heaps;
}
