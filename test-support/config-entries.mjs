import { createHash } from 'node:crypto';

/** As release 1314e9b made it for `node`. Only a later entry with the same command had a `name`. */
export const storedAddress = (args, name) =>
  `stdio:${createHash('sha256')
    .update(JSON.stringify([null, 'node', args, name]))
    .digest('hex')
    .slice(0, 12)}`;

/** A configuration whose entries differ only in their environment. */
export const environments = (...names) => ({
  mcpServers: Object.fromEntries(
    names.map((name) => [name, { command: 'node', args: ['server.mjs'], env: { MARK: name } }]),
  ),
});
