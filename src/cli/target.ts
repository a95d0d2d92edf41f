import { createHash } from 'node:crypto';
import { isStdioAddress, readAddress } from '@/mcp/address';

export const DEFAULT_PORT = 6280;

/** The server named on the command line. */
export interface Target {
  address: string;
  /** The program and its arguments, for a stdio server. */
  command?: string[];
}

/** The page keeps drafts, cases and conversations under this. A hash, since arguments may hold a secret. */
function addressOf(command: string[]): string {
  return `stdio:${createHash('sha256')
    .update(JSON.stringify([process.cwd(), command]))
    .digest('hex')
    .slice(0, 8)}`;
}

/** Undefined when the command line names no server. */
export function readTarget(typedUrl: string | undefined, command: string[] | undefined): Target | undefined {
  if (command?.length === 0)
    throw new Error('Name the command to run after --, as in: mcp-lab -- node server.js');
  if (command && typedUrl !== undefined)
    throw new Error('Give either a URL or a command after --, not both.');
  if (command) return { address: addressOf(command), command };
  if (typedUrl === undefined) return undefined;
  const { url, problem } = readAddress(typedUrl);
  if (url === undefined) throw new Error(problem);
  if (isStdioAddress(url))
    throw new Error('For a stdio server, name its command, as in: mcp-lab -- node server.js');
  return { address: url };
}
