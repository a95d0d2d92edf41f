// Fails the build when the page loads too much before it can list a remote server's prompts.
// index.html names all of that: its script, the modules it preloads and its styles.
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';

const BUDGET_KB = 190;

const html = readFileSync('dist/web/index.html', 'utf8');
const files = [...html.matchAll(/(?:src|href)="\.\/([^"]+\.(?:js|css))"/g)].map(([, file]) => file);
const kB = files.reduce((sum, file) => sum + gzipSync(readFileSync(`dist/web/${file}`)).length, 0) / 1000;

console.error(`First load: ${kB.toFixed(1)} kB of gzipped JS and CSS, of ${BUDGET_KB} allowed.`);
if (files.length === 0 || kB > BUDGET_KB) {
  console.error('Load the new code on demand, with import().');
  process.exit(1);
}
