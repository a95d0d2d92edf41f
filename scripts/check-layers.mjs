// Enforces the import rules of docs/architecture.md. Cycles are the linter's job.
import { readdirSync, readFileSync } from 'node:fs';
import { posix, sep } from 'node:path';

const WITH_REACT = ['app', 'features', 'workbench', 'stores', 'ui'];
const LAYERS = [
  ...WITH_REACT,
  'cli',
  'course',
  'analysis',
  'chat',
  'config',
  'recording',
  'sandbox',
  'builtin',
  'explain',
  'mcp',
  'lib',
];
const IMPORT = /(?:^import |^(?:import|export|\}) [^'\n]*?\bfrom |\bimport\()'([^']+)'/gm;

function packageFault(file, name) {
  const [layer] = file.split('/');
  if (/^(react|zustand)/.test(name) && !WITH_REACT.includes(layer)) return 'this layer is free of React';
  if (
    name.startsWith('@modelcontextprotocol/client') &&
    layer !== 'mcp' &&
    !file.startsWith('sandbox/runtime/')
  )
    return 'only mcp/ and a learner’s code use the SDK client';
  if (name.startsWith('@modelcontextprotocol/sdk')) return 'the 1.x SDK is for the tests';
  if (name.startsWith('monaco-editor') && !file.startsWith('ui/editor/'))
    return 'only ui/editor/ uses Monaco';
  if (name.startsWith('node:') && layer !== 'cli') return 'only cli/ runs on Node alone';
}

function layerFault(file, target) {
  const [layer, folder] = file.split('/');
  const [targetLayer, targetFolder] = target.split('/');
  if (targetLayer === '..') return;
  if (!LAYERS.includes(layer) || !LAYERS.includes(targetLayer)) return 'this folder is not a layer';
  if (targetLayer === 'cli' && layer !== 'cli') return 'nothing imports cli/';
  if (LAYERS.indexOf(targetLayer) < LAYERS.indexOf(layer)) return 'imports point down the layers';
  if (layer === 'features' && targetLayer === layer && folder !== targetFolder) return 'features stay apart';
}

function faultOf(file, name) {
  if (name.startsWith('@/')) return layerFault(file, name.slice(2));
  if (name.startsWith('.')) return layerFault(file, posix.join(posix.dirname(file), name));
  return packageFault(file, name);
}

const sources = readdirSync('src', { recursive: true })
  .map((file) => file.replaceAll(sep, '/'))
  .filter((file) => /(?<!\.test)\.tsx?$/.test(file));

for (const file of sources) {
  for (const [, name] of readFileSync(`src/${file}`, 'utf8').matchAll(IMPORT)) {
    const fault = faultOf(file, name);
    if (!fault) continue;
    console.error(`src/${file} imports ${name}: ${fault}`);
    process.exitCode = 1;
  }
}
