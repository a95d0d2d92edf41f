// Turns the entries of a host's configuration into servers that the page can add.
import { fillBlanks } from '@/engines/config/blanks';
import { headerProblem } from '@/engines/config/header-problems';
import type { ConfiguredServer, RemoteServer } from '@/engines/config/read-server';
import { type Header, readAddress } from '@/core/mcp';
import { storageKeyOf } from '@/web/stores/secrets/masked-inputs';
import type { ImportedServer } from '@/web/stores/servers/imported-server';

export type Finished = Exclude<ConfiguredServer, RemoteServer> | ImportedServer;

const hasBlank = (text: string): boolean => text.includes('${');

/** The server with its blanks filled in, or why it cannot be added. A header that is still blank waits, empty, in its settings. */
function finish(server: ConfiguredServer, values: Map<string, string>, masked: string[]): Finished {
  if (server.type !== 'remote') return server;
  const address = fillBlanks(server.url, values);
  const { url, problem } = readAddress(address);
  const headers = server.headers.map(([name, text]): Header => {
    const value = fillBlanks(text, values);
    return [name, hasBlank(value) ? '' : value];
  });
  const why = hasBlank(address)
    ? 'Its address needs the value below.'
    : (problem ?? headers.map(headerProblem).find(Boolean));
  if (url === undefined || why) return { type: 'unusable', name: server.name, why: why ?? '' };
  const clientId = server.clientId && fillBlanks(server.clientId, values);
  return { ...server, url, headers, clientId, ...storageKeyOf(server, values, masked) };
}

/** Settings are kept by address, so a second entry for one would overwrite the first. */
function unlessRepeated(server: Finished, _: number, all: Finished[]): Finished {
  const first =
    server.type === 'remote' && all.find((other) => other.type === 'remote' && other.key === server.key);
  if (!first || first === server) return server;
  const why = `It has the same address as ${first.name}, and one address has one set of settings. To use this one, remove ${first.name} from the text above.`;
  return { type: 'unusable', name: server.name, why };
}

export const finishServers = (
  servers: ConfiguredServer[],
  values: Map<string, string>,
  masked: string[],
): Finished[] => servers.map((server) => finish(server, values, masked)).map(unlessRepeated);
