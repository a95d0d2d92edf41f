import { spawnSync } from 'node:child_process';
import { findChromium } from '../e2e/support/browser.mjs';

const run = (command) => spawnSync(command, { shell: true, stdio: 'inherit' });

if (!findChromium()) {
  console.log(
    'No Chrome or Chromium is on PATH, and CHROME_PATH is not set. Installing one with Playwright.',
  );
  run('npx playwright install --no-shell chromium');
}
if (!findChromium() && process.getuid?.() === 0) {
  console.log("That download failed. Installing Debian's chromium package.");
  run('apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium');
}
if (!findChromium()) {
  console.error('The browser tests need Chrome or Chromium. Install one, or set CHROME_PATH to its program.');
  process.exit(1);
}
