// Fails the build when the page loads too much before it can list a remote server's prompts, or the package is too large.
// index.html names the first load: its script, the modules it preloads and its styles.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { gzipSync } from 'node:zlib';

const BUDGET_KB = 190;
const PACKAGE_MB = 30;

const html = readFileSync('dist/web/index.html', 'utf8');
const files = [...html.matchAll(/(?:src|href)="\.\/([^"]+\.(?:js|css))"/g)].map(([, file]) => file);
const kB = files.reduce((sum, file) => sum + gzipSync(readFileSync(`dist/web/${file}`)).length, 0) / 1000;

console.error(`First load: ${kB.toFixed(1)} kB of gzipped JS and CSS, of ${BUDGET_KB} allowed.`);
if (files.length === 0 || kB > BUDGET_KB) {
  console.error('Load the new code on demand, with import().');
  process.exit(1);
}

// The package is dist, and has no dependencies to install.
const sizes = readdirSync('dist', { recursive: true, encoding: 'utf8' }).map(
  (path) => statSync(`dist/${path}`).size,
);
const MB = sizes.reduce((sum, size) => sum + size, 0) / 1e6;
if (MB > PACKAGE_MB) {
  console.error(`dist is ${MB.toFixed(1)} MB, and the installed package may be ${PACKAGE_MB}.`);
  process.exit(1);
}
