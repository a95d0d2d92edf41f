// The line that starts a configured command from a POSIX shell.
import { shellWord } from '@/lib/format';
import { findShapes } from '@/lib/secrets/secret-guesses';
import { isSecretName } from '@/lib/secrets/secret-names';
import { startCommand } from '@/lib/start-command';
import type { Header } from '@/mcp/protocol';
import { BLANK, blankKey } from './blanks';

/** Any of its texts may still hold blanks. */
export interface ConfiguredCommand {
  words: string[];
  env: Header[];
  cwd?: string;
  envFile?: string;
}

const IN_A_SHELL = new Map([
  ['workspaceFolder', 'PWD'],
  ['userHome', 'HOME'],
]);

/** Each blank becomes the shell's own variable, which must be set unless it has a default. */
function shellText(text: string): string {
  const pieces = text.split(BLANK);
  const words = pieces.map((piece, at) => {
    if (at % 3 !== 1) return at % 3 === 0 && piece ? shellWord(piece) : '';
    const key = blankKey(piece);
    const name = IN_A_SHELL.get(key) ?? key.replace(/^input:/, '').replace(/\W|^(?=\d)/g, '_');
    const fallback = pieces[at + 1]?.replace(/["$`\\]/g, '\\$&');
    return `"\${${name}${fallback === undefined ? ':?' : `:-${fallback}`}}"`;
  });
  return words.join('') || "''";
}

const mayBeSecret = (name: string, value: string): boolean =>
  !/^\$\{[^{}]+\}$/.test(value) &&
  (isSecretName(name) || /key/i.test(name) || /:\/\/[^/]*@/.test(value) || findShapes(value).length > 0);

/** A value that may be a secret stays out of the line, which names it instead. */
export function shellLine({ words, env, cwd, envFile }: ConfiguredCommand): string {
  const variables = env
    .filter(([name]) => /^[A-Za-z_]\w*$/.test(name))
    .map(([name, value]) => `${name}=${shellText(mayBeSecret(name, value) ? `\${${name}}` : value)} `);
  const steps = [
    envFile && `set -a && . ${shellText(envFile.includes('/') ? envFile : `./${envFile}`)} && set +a`,
    cwd && `cd ${shellText(cwd)}`,
    `${variables.join('')}${startCommand()} -- ${words.map(shellText).join(' ')}`,
  ];
  return steps.filter(Boolean).join(' && ');
}
