// The files that an option asks for, such as --output and --junit.
import { accessSync, constants, existsSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { messageOf } from '@/lib/format';

function troubleWith(path: string): string | undefined {
  const folder = dirname(path);
  if (path === '') return 'Name a file.';
  if (!existsSync(folder) || !statSync(folder).isDirectory())
    return `There is no folder ${folder}. Make it first.`;
  const existing = statSync(path, { throwIfNoEntry: false });
  if (existing?.isDirectory() || /[\\/]$/.test(path)) return 'This is a folder. Name a file in it.';
  try {
    accessSync(existing ? path : folder, constants.W_OK);
    return undefined;
  } catch {
    return 'The file or its folder is read-only. Name another.';
  }
}

/** Called before the work, since a tool that has run cannot be taken back. */
export function assertWritable(path: string | undefined): void {
  const trouble = path === undefined ? undefined : troubleWith(path);
  if (trouble) throw new Error(`${path}: ${trouble}`);
}

export function writeOutput(path: string, contents: string | Uint8Array): void {
  try {
    writeFileSync(path, contents);
  } catch (error) {
    throw new Error(`${path} was not written. ${messageOf(error)}`, { cause: error });
  }
}
