// For `node --import`. The suite imports `fs.globSync`, which Node 20 lacks and its client scenarios never call.
import fs from 'node:fs';
import { register } from 'node:module';
import { isMainThread } from 'node:worker_threads';

const FS_WITH_GLOB = `data:text/javascript,export * from 'node:fs'; export { default } from 'node:fs'; export const globSync = undefined;`;

export function resolve(specifier, context, next) {
  return specifier === 'fs' ? { url: FS_WITH_GLOB, shortCircuit: true } : next(specifier, context);
}

if (isMainThread && !fs.globSync) register(import.meta.url);
