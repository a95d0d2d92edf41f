import { readAddress, STDIO_ADDRESS } from '@/mcp/address';

/** The server named on the command line. */
export interface Target {
  address: string;
  /** The program and its arguments, for a stdio server. */
  command?: string[];
}

/** Undefined when the command line names no server. */
export function readTarget(typedUrl: string | undefined, command: string[] | undefined): Target | undefined {
  if (command?.length === 0)
    throw new Error('Name the command to run after --, as in: mcp-lab -- node server.js');
  if (command && typedUrl !== undefined)
    throw new Error('Give either a URL or a command after --, not both.');
  if (command) return { address: STDIO_ADDRESS, command };
  if (typedUrl === undefined) return undefined;
  const { url, problem } = readAddress(typedUrl);
  if (url === undefined) throw new Error(problem);
  if (url === STDIO_ADDRESS)
    throw new Error('For a stdio server, name its command, as in: mcp-lab -- node server.js');
  return { address: url };
}
