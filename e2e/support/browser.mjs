import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from '@playwright/test';

const NAMES = [
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'chrome',
  'chrome.exe',
];

export function findOnPath(names) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/** CHROME_PATH, else a browser on PATH, else the one that Playwright downloaded. */
export function findChromium() {
  return process.env.CHROME_PATH || findOnPath(NAMES) || [chromium.executablePath()].find(existsSync);
}

export const launchOptions = () => ({
  executablePath: findChromium(),
  // The tests talk to loopback only, and so does the browser that runs them.
  args: [
    '--disable-quic',
    '--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost',
  ],
});
