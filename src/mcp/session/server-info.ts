import {
  Client,
  SSEClientTransport,
  StreamableHTTPClientTransport,
  type Transport,
} from '@modelcontextprotocol/client';
import { isObject, type JsonObject, objectOf, stringOf } from '@/lib/json';
import { CLIENT_INFO, type Dialect, type Fetch, MODERN_VERSION } from '../protocol';

export interface ServerInfo {
  name: string;
  title?: string;
  version?: string;
  instructions?: string;
  capabilities: JsonObject;
  protocolVersion: string;
  dialect: Dialect;
}

export type ClientCapabilities = NonNullable<
  NonNullable<ConstructorParameters<typeof Client>[1]>['capabilities']
>;

export function createTransport(dialect: Dialect, url: string, fetch: Fetch): Transport {
  // A browser hides where a redirect leads, so the SDK cannot vet it. Many servers redirect /mcp to /mcp/.
  const options = { fetch, redirectPolicy: 'follow' } as const;
  return dialect === 'sse'
    ? new SSEClientTransport(new URL(url), options)
    : new StreamableHTTPClientTransport(new URL(url), options);
}

export function createClient(dialect: Dialect, capabilities: ClientCapabilities): Client {
  const mode = dialect === 'modern' ? { pin: MODERN_VERSION } : 'legacy';
  return new Client(CLIENT_INFO, { capabilities, versionNegotiation: { mode } });
}

/** The least that the SDK needs from a handshake. It would refuse the whole of it over one null or missing field. */
export function handshakeForSdk(result: JsonObject): JsonObject {
  const { protocolVersion, supportedVersions } = result;
  if (supportedVersions === undefined)
    return { protocolVersion, capabilities: {}, serverInfo: { name: '', version: '' } };
  return { supportedVersions, capabilities: {}, resultType: 'complete', ttlMs: 0, cacheScope: 'private' };
}

export function readServerInfo(result: JsonObject, dialect: Dialect): ServerInfo {
  const identity = objectOf(
    objectOf(result._meta)['io.modelcontextprotocol/serverInfo'] ?? result.serverInfo,
  );
  return {
    name: stringOf(identity.name) ?? 'Unnamed server',
    title: stringOf(identity.title),
    version: stringOf(identity.version),
    instructions: stringOf(result.instructions),
    capabilities: objectOf(result.capabilities),
    protocolVersion: dialect === 'modern' ? MODERN_VERSION : (stringOf(result.protocolVersion) ?? ''),
    dialect,
  };
}

/** Whether the server declared a capability, or a feature of one such as `listChanged`. */
export function declares(server: ServerInfo | undefined, capability: string, feature?: string): boolean {
  const declared = server?.capabilities[capability];
  return feature === undefined
    ? isObject(declared) || declared === true
    : objectOf(declared)[feature] === true;
}
