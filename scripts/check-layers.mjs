// Enforces the import rules of docs/architecture.md. Cycles are the linter's job.
import { readdirSync, readFileSync } from 'node:fs';
import { posix, sep } from 'node:path';

/** For each tier, the others that it may import. */
const TIERS = { core: [], engines: ['core'], node: ['engines', 'core'], web: ['engines', 'core'] };
/** Each may import only those after it. */
const WEB_LAYERS = ['app', 'features', 'workbench', 'stores', 'ui', 'environment'];
const IMPORT = /(?:^import |^(?:import|export|\}) [^'\n]*?\bfrom |\bimport\()'([^']+)'/gm;
/** In an import or any other string. The frozen samples in e2e/stored are for every test. */
const PATH_IN_E2E = /(?<=['"`][./]*)e2e\/(?!stored\b)[^'"`]*/g;
const BROWSER_ONLY = /(?<![\w.'`/-])(document\.(body|create|query)|window\.|localStorage\b|new Worker\()/;

function packageProblem(file, name) {
  const [tier] = file.split('/');
  if (/^(react|zustand)/.test(name) && tier !== 'web') return 'only web/ uses React';
  if (name.startsWith('node:') && tier !== 'node') return 'only node/ runs on Node alone';
  if (name.startsWith('@modelcontextprotocol/client') && !/^(core|engines\/sandbox\/runtime)\//.test(file))
    return 'only core/ and a learner’s code use the SDK client';
  if (name.startsWith('@modelcontextprotocol/sdk')) return 'the 1.x SDK is for the tests';
  if (name.startsWith('#test-support/')) return 'it is for the tests';
  if (name.startsWith('monaco-editor') && !file.startsWith('web/ui/editor/'))
    return 'only web/ui/editor/ uses Monaco';
}

function tierProblem(file, target) {
  const [tier, layer, feature] = file.split('/');
  const [targetTier, targetLayer, targetFeature] = target.split('/');
  if (targetTier === '..') return;
  if (targetTier !== tier && !TIERS[tier]?.includes(targetTier))
    return `${tier}/ may not import ${targetTier}/`;
  if (tier !== 'core' && target.startsWith('core/mcp/')) return 'outside core/, import @/core/mcp itself';
  if (tier === 'core' && target === 'core/mcp') return 'inside core/, import the file that has it';
  if (targetTier !== 'web') return;
  if (!WEB_LAYERS.includes(layer)) return 'this folder is not a layer of web/';
  if (WEB_LAYERS.indexOf(targetLayer) < WEB_LAYERS.indexOf(layer)) return 'imports point down the layers';
  if (layer === 'features' && targetLayer === layer && feature !== targetFeature)
    return 'features stay apart';
}

function problemOf(file, name) {
  if (name.startsWith('@/')) return tierProblem(file, name.slice(2));
  if (name.startsWith('.')) return tierProblem(file, posix.join(posix.dirname(file), name));
  return packageProblem(file, name);
}

function report(path, problem) {
  console.error(`${path} ${problem}`);
  process.exitCode = 1;
}

const filesIn = (folder, pattern) =>
  readdirSync(folder, { recursive: true })
    .map((file) => file.replaceAll(sep, '/'))
    .filter((file) => pattern.test(file));

for (const folder of ['src', 'test-support'])
  for (const file of filesIn(folder, /\.(tsx?|mjs)$/))
    for (const [path] of readFileSync(`${folder}/${file}`, 'utf8').matchAll(PATH_IN_E2E))
      report(`${folder}/${file}`, `uses ${path}: what unit tests need goes in test-support/`);

const sources = filesIn('src', /(?<!\.test)\.tsx?$/);

for (const file of sources) {
  const text = readFileSync(`src/${file}`, 'utf8');
  if (!(file.split('/')[0] in TIERS)) report(`src/${file}`, 'is in no tier');
  if (!file.startsWith('web/') && BROWSER_ONLY.test(text))
    report(`src/${file}`, 'uses the DOM, as only web/ may');
  for (const [, name] of text.matchAll(IMPORT)) {
    const problem = problemOf(file, name);
    if (problem) report(`src/${file}`, `imports ${name}: ${problem}`);
  }
}
