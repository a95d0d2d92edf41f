import { strToU8, zipSync } from 'fflate';
import { startCommand } from '@/lib/start-command';
import { stripTypes } from '@/sandbox/compile';
import type { Problem } from '@/sandbox/messages';
import { devDependencies as versions } from '../../../package.json';
import { faultUnderNode } from './under-node';

const FOLDER = 'mcp-server';

const readme = (): string => `# An MCP server

Made in MCP Lab. It needs Node 20 or later, and speaks over stdio.

    npm install
    ${startCommand()} -- node server.js

In a host's settings, the command is \`node\` and its argument is the full path of \`server.js\`.

Edit \`server.ts\`, then run \`npm run build\` to write \`server.js\` again.

Log with \`console.error\`: \`console.log\` writes to stdout, which carries the protocol.
`;

const TSCONFIG = {
  compilerOptions: {
    target: 'es2023',
    module: 'nodenext',
    strict: true,
    noImplicitAny: false,
    skipLibCheck: true,
    types: ['node'],
  },
  files: ['server.ts'],
};

function manifestFor(source: string): object {
  const sdks = (['@modelcontextprotocol/server', '@modelcontextprotocol/sdk'] as const).filter((name) =>
    source.includes(name),
  );
  return {
    name: FOLDER,
    private: true,
    type: 'module',
    scripts: { start: 'node server.js', build: 'tsc' },
    dependencies: { ...Object.fromEntries(sdks.map((name) => [name, versions[name]])), zod: versions.zod },
    devDependencies: { '@types/node': versions['@types/node'], typescript: versions.typescript },
  };
}

export interface Refusal extends Problem {
  /** It was found by reading the code, and so may be wrong. */
  canOverrule?: boolean;
}

/** The code as a zipped Node project, or why it would not run as one. */
export function typescriptProject(
  source: string,
  { isAnyway = false } = {},
): { name: string; bytes: Uint8Array } | Refusal {
  const { code, problem } = stripTypes(source);
  if (problem) return problem;
  const fault = isAnyway ? undefined : faultUnderNode(code);
  if (fault) return { ...fault, canOverrule: true };
  const json = (value: object): Uint8Array => strToU8(`${JSON.stringify(value, null, 2)}\n`);
  const files = {
    'README.md': strToU8(readme()),
    'package.json': json(manifestFor(source)),
    'tsconfig.json': json(TSCONFIG),
    'server.ts': strToU8(source),
    'server.js': strToU8(code),
  };
  return { name: `${FOLDER}.zip`, bytes: zipSync({ [FOLDER]: files }) };
}
