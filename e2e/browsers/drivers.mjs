// Playwright drives only its own builds of these browsers, so the stock ones get a driver each, with the same few verbs.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect } from '@playwright/test';
import puppeteer from 'puppeteer-core';
import { findOnPath } from '../support/browser.mjs';
import { freePort } from '../support/processes.mjs';

const WINDOW = { width: 1440, height: 900 };

function program(names, debianPackage) {
  const path = findOnPath(names);
  if (!path) throw new Error(`${names[0]} is not on PATH. Install Debian's package ${debianPackage}.`);
  return path;
}

/** Over WebDriver BiDi. */
export async function startFirefox() {
  const browser = await puppeteer.launch({
    browser: 'firefox',
    executablePath: process.env.FIREFOX_PATH || program(['firefox-esr', 'firefox'], 'firefox-esr'),
    defaultViewport: WINDOW,
    timeout: 60_000,
    // A proxy that nothing answers keeps Firefox's own background requests on this machine. Loopback bypasses it.
    extraPrefsFirefox: {
      'network.proxy.type': 1,
      'network.proxy.socks': '127.0.0.1',
      'network.proxy.socks_port': 9,
      'network.proxy.failover_direct': false,
    },
  });
  const driverOf = (page) => ({
    goto: (url) => page.goto(url),
    reload: () => page.reload(),
    evaluate: (script, ...args) => page.evaluate(script, ...args),
    clickAt: ({ x, y }) => page.mouse.click(x, y),
    type: (text) => page.keyboard.type(text),
    async selectAll() {
      await page.keyboard.down('Control');
      await page.keyboard.press('a');
      await page.keyboard.up('Control');
    },
    nextPopup: () => new Promise((resolve) => page.once('popup', (popup) => resolve(driverOf(popup)))),
    stop: () => browser.close(),
  });
  return driverOf(await browser.newPage());
}

/** WebKitGTK has no headless mode. */
async function startDisplay() {
  const screen = `${WINDOW.width}x${WINDOW.height}x24`;
  const child = spawn(
    program(['Xvfb'], 'xvfb'),
    ['-displayfd', '1', '-nolisten', 'tcp', '-screen', '0', screen],
    { stdio: ['ignore', 'pipe', 'ignore'] },
  );
  const [number] = await once(child.stdout, 'data');
  return { name: `:${String(number).trim()}`, stop: () => child.kill() };
}

const KEYS = { enter: '\uE007', control: '\uE009' };
const stroke = (value) => [
  { type: 'keyDown', value },
  { type: 'keyUp', value },
];

/** Over classic WebDriver. */
export async function startWebKit() {
  const path = program(['WebKitWebDriver'], 'webkit2gtk-driver');
  const display = await startDisplay();
  const port = await freePort();
  const server = spawn(path, [`--port=${port}`, '--host=127.0.0.1'], {
    stdio: 'ignore',
    env: { ...process.env, DISPLAY: display.name },
  });
  const end = () => {
    server.kill();
    display.stop();
  };
  const call = async (method, route, body) => {
    const response = await fetch(`http://127.0.0.1:${port}${route}`, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${route}: ${value.error}. ${value.message}`);
    return value;
  };

  let session;
  const send = (route, body = {}) => call('POST', `${session}/${route}`, body);
  try {
    await expect(() => call('GET', '/status')).toPass({ timeout: 20_000 });
    session = `/session/${(await call('POST', '/session', { capabilities: {} })).sessionId}`;
    await send('window/rect', WINDOW);
  } catch (error) {
    end();
    throw error;
  }
  const act = (type, actions) => send('actions', { actions: [{ type, id: type, actions }] });
  return {
    goto: (url) => send('url', { url }),
    reload: () => send('refresh'),
    evaluate: (script, ...args) => send('execute/sync', { script: `return (${script})(...arguments)`, args }),
    clickAt: ({ x, y }) =>
      act('pointer', [
        { type: 'pointerMove', x, y },
        { type: 'pointerDown', button: 0 },
        { type: 'pointerUp', button: 0 },
      ]),
    type: (text) => act('key', Array.from(text.replaceAll('\n', KEYS.enter)).flatMap(stroke)),
    selectAll: () =>
      act('key', [
        { type: 'keyDown', value: KEYS.control },
        ...stroke('a'),
        { type: 'keyUp', value: KEYS.control },
      ]),
    stop: () => call('DELETE', session).finally(end),
  };
}
