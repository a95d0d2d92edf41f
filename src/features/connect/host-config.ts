// Reads the servers out of a host's configuration file. It connects to nothing and runs nothing.
import { formatBytes, shellWord } from '@/lib/format';
import { arrayOf, isObject, type Json, type JsonObject, objectOf, parseJson, stringOf } from '@/lib/json';
import { LIMITS } from '@/lib/limits';
import { findShapes } from '@/lib/secret-guesses';
import { isSecretName } from '@/lib/secret-names';
import { readTypedJson } from '@/lib/typed-json';
import type { Header } from '@/mcp/protocol';

/** Its address and headers may still hold `${…}` blanks, which `fillBlanks` fills. */
export interface RemoteServer {
  type: 'remote';
  name: string;
  url: string;
  headers: Header[];
  silenceMs?: number;
}

export type ConfiguredServer =
  | RemoteServer
  | { type: 'command'; name: string; line: string }
  | { type: 'unusable'; name: string; why: string };

/** A value that the file leaves to the environment or to the user. */
export interface Blank {
  key: string;
  label: string;
  /** What the file says to use when nothing is given. */
  fallback?: string;
}

export type HostConfig =
  { servers: ConfiguredServer[]; blanks: Blank[]; problem?: undefined } | { problem: string };

export const TOO_LARGE = `The file is larger than ${formatBytes(LIMITS.importBytes)}, the limit for an import. Paste only the part that lists servers.`;

const GROUPS = ['mcpservers', 'servers', 'context_servers'];
const BLANK = /\$\{([^{}]+?)(?::-([^{}]*))?\}/g;

/** Hosts spell their keys in several ways, and so do people. */
function field(source: JsonObject, ...names: string[]): Json | undefined {
  return Object.entries(source).find(([key]) => names.includes(key.toLowerCase()))?.[1];
}

function textOf(value: Json | undefined): string {
  return typeof value === 'object' || value === undefined ? '' : String(value);
}

function pairsOf(value: Json | undefined): Header[] {
  if (!Array.isArray(value))
    return Object.entries(objectOf(value)).map(([name, text]) => [name, textOf(text)]);
  // The registry's form: a list, where a header with no value is for the user to give.
  return value
    .map(objectOf)
    .map(({ name, value: text }) => [
      textOf(name),
      text === undefined ? `\${${textOf(name)}}` : withRegistryBlanks(textOf(text)),
    ]);
}

function withRegistryBlanks(text: string): string {
  return text.replace(/(?<!\$)\{[\w-]+\}/g, '$$$&');
}

export function fillBlanks(text: string, values: Map<string, string>): string {
  return text.replace(BLANK, (blank, key: string) => values.get(key.replace(/^env:/, '')) ?? blank);
}

/** Gemini CLI also writes `$NAME`. */
const withBraces = (text: string): string => text.replace(/\$([A-Z_][A-Z\d_]+)\b/g, '$${$1}');

function commandLine(words: string[], env: Map<string, string>, folder: string | undefined): string {
  // A value that may be a secret stays out of the line, which names it instead.
  const variables = [...env]
    .filter(([key]) => /^[A-Za-z_]\w*$/.test(key))
    .map(
      ([key, value]) =>
        `${key}=${isSecretName(key) || /key|\$|:\/\//i.test(key + value) || findShapes(value).length > 0 ? `"\${${key}:?}"` : shellWord(value)} `,
    );
  return `${folder ? `cd ${shellWord(folder)} && ` : ''}${variables.join('')}mcp-lab -- ${words.map(shellWord).join(' ')}`;
}

/** `mcp-remote URL --header …` is a remote server wrapped for hosts that only start commands. */
function unwrapRemote(words: string[]): Pick<RemoteServer, 'url' | 'headers'> | undefined {
  const url = words.some((word) => /^mcp-remote(@|$)/.test(word))
    ? words.find((word) => /^(https?:\/\/|\$\{)/i.test(word))
    : undefined;
  const headers = words
    .filter((_, index) => words[index - 1] === '--header')
    .map((header): Header => {
      const [name = '', ...value] = header.split(':');
      return [name.trim(), value.join(':').trim()];
    });
  return url === undefined ? undefined : { url, headers };
}

function readServer(name: string, entry: JsonObject): ConfiguredServer {
  const command = field(entry, 'command');
  const launch = isObject(command) ? command : entry;
  const program = stringOf(command) ?? stringOf(field(launch, 'path'));
  const words = [program ?? '', ...arrayOf(field(launch, 'args')).map(textOf)];
  const env = new Map(pairsOf(field(launch, 'env')));
  const url = stringOf(field(entry, 'url', 'serverurl', 'httpurl'));
  const remote = url === undefined ? unwrapRemote(words) : { url, headers: pairsOf(field(entry, 'headers')) };
  if (remote) {
    const timeout = Number(textOf(field(entry, 'timeout')));
    // Most hosts count milliseconds and a few count seconds. Nobody means less than a second.
    const silenceMs = timeout > 0 ? (timeout < 1000 ? timeout * 1000 : timeout) : undefined;
    const headers = remote.headers.map(([key, value]): Header => [key, fillBlanks(withBraces(value), env)]);
    return { type: 'remote', name, url: fillBlanks(withBraces(remote.url), env), headers, silenceMs };
  }
  if (!program) return { type: 'unusable', name, why: 'It has neither a url nor a command.' };
  return { type: 'command', name, line: commandLine(words, env, stringOf(field(entry, 'cwd'))) };
}

function serversIn(config: JsonObject): ConfiguredServer[] {
  // The registry's API wraps each server.json.
  const wrapped = [config, ...arrayOf(field(config, 'servers')).map(objectOf)]
    .map(({ server }) => server)
    .filter(isObject);
  if (wrapped.some((server) => 'name' in server)) return wrapped.flatMap(serversIn);
  const remotes = arrayOf(field(config, 'remotes')).map(objectOf);
  const name = stringOf(field(config, 'name')) ?? 'server';
  if (remotes.length > 0)
    return remotes.map((remote) =>
      readServer(name, { ...remote, url: withRegistryBlanks(textOf(field(remote, 'url'))) }),
    );
  if (field(config, 'packages'))
    return [
      {
        type: 'unusable',
        name,
        why: 'It is a package with no remote address. Install it, and start it with mcp-lab -- COMMAND.',
      },
    ];
  const holders = [
    config,
    objectOf(field(config, 'mcp')),
    ...Object.values(objectOf(field(config, 'projects'))).map(objectOf),
  ];
  const groups = holders.flatMap((holder) => GROUPS.map((group) => field(holder, group))).filter(isObject);
  const read = (group: JsonObject): ConfiguredServer[] =>
    Object.entries(group).map(([key, entry]) => readServer(key, objectOf(entry)));
  // With no group, it may be the inside of one, or a single server.
  return groups.length > 0
    ? groups.flatMap(read)
    : read({ [name]: config, ...config }).filter(({ type }) => type !== 'unusable');
}

export function readHostConfig(text: string): HostConfig {
  if (text.length > LIMITS.importBytes) return { problem: TOO_LARGE };
  if (text.includes('\0'))
    return { problem: 'This is not UTF-8 text. If an editor saved it as UTF-16, save it again as UTF-8.' };
  // People copy from a README with its code fence, or copy a member without the braces around it.
  const bare = text.replace(/^\uFEFF?```\w*/gm, '');
  const { json, problem } = readTypedJson(/^\s*"/.test(bare) ? `{${bare}\n}` : bare);
  if (json === undefined) return { problem: `This is not valid JSON. ${problem}` };
  const config = objectOf(parseJson(json));
  const servers = serversIn(config);
  if (servers.length === 0)
    return {
      problem:
        'It lists no servers. They belong under "mcpServers", "servers", "context_servers" or "remotes".',
    };

  const inputs = arrayOf(field(config, 'inputs') ?? field(objectOf(field(config, 'mcp')), 'inputs')).map(
    objectOf,
  );
  const texts = servers.flatMap((server) =>
    server.type === 'remote' ? [server.url, ...server.headers.map(([, value]) => value)] : [],
  );
  const found = texts.flatMap((part) => [...part.matchAll(BLANK)]);
  const fallbacks = new Map(found.map(([, key = '', fallback]) => [key.replace(/^env:/, ''), fallback]));
  const labelOf = (key: string): string =>
    stringOf(inputs.find(({ id }) => `input:${textOf(id)}` === key)?.description) ??
    key.replace(/^input:/, '');
  return {
    servers,
    blanks: Array.from(fallbacks, ([key, fallback]) => ({ key, label: labelOf(key), fallback })),
  };
}
