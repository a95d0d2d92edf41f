// Loading Python or the type checker costs seconds of CPU, which a test that runs neither need not pay.

/** The page's requests for these files get no answer, as on a slow network. `page.route` would slow every other request. */
async function hold(page, urlPattern) {
  const session = await page.context().newCDPSession(page);
  await session.send('Fetch.enable', { patterns: [{ urlPattern }] });
}

export const holdPython = (page) => hold(page, '*/python/*.bin');

/** For a page that the command serves. On the static site, the option `checksTypes` decides. */
export const holdTypeChecker = (page) => hold(page, '*/ts.worker-*');
