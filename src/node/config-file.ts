// Turns a host's configuration file into servers that can be reached from this machine.
import { readFileSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, resolve, sep } from 'node:path';
import { parse as parseEnvFile } from 'dotenv';
import { type Blank, BLANK, blankKey, DOLLAR, fileOfBlank, isSecretBlank } from '@/engines/config/blanks';
import { readHostConfig, TOO_LARGE } from '@/engines/config/host-config';
import type { CommandServer, ConfiguredServer, RemoteServer } from '@/engines/config/read-server';
import { shellWord } from '@/core/util/shell-word';
import { LIMITS } from '@/core/util/limits';
import { nulProblemOf } from '@/core/util/text-file';
import { type Header, readAddress } from '@/core/mcp';
import { type Addresses, addressesAmong, type CommandEntry, fullName, namesIn } from './config-entries';
import { readInput } from './input-file';
import { type Variables, isOwnSecret, SHORT_ENVIRONMENT_HINT, shortEnvironment } from './stdio/environment';
import { addressOf, formerAddressOf } from './stdio/identity';
import type { ServerSpec } from './target';

/** A host that keeps its file in one of these starts servers in the project around it. */
const PROJECT_FOLDER =
  /^(.+)[\\/]\.(vscode|cursor|gemini|zed|codex|continue|roo|kiro|opencode)(?:[\\/]\w+)?$/;

function homeOf(file: string): string {
  const folder = dirname(resolve(file));
  const project = PROJECT_FOLDER.exec(folder)?.[1];
  return project === undefined || project === homedir() ? folder : project;
}

const withHome = (path: string): string => path.replace(/^~(?=$|[\\/])/, homedir());

/** Fills in the blanks of one server, and notes what it took from the environment and what it lacked. */
class BlankResolver {
  readonly inputs = new Map<string, string>();
  readonly missing = new Set<string>();
  readonly ownSecrets = new Set<string>();
  readonly unreadFiles = new Set<string>();

  constructor(
    readonly home: string,
    /** The one that the file is in. */
    readonly folder: string,
    readonly config: { inputs: Blank[]; secretKeys: string[] },
    /** From `-e`. */
    readonly added: Variables,
  ) {}

  readonly fill = (text: string): string =>
    text.replace(BLANK, (blank, written: string, inline: string | undefined) => {
      const key = blankKey(written);
      const own = this.builtIn(key);
      if (own !== undefined) return own;
      const file = fileOfBlank(key);
      if (file !== undefined) return this.textOfFile(key, file) ?? blank;
      const name = key.replace(/^input:/, '');
      const inAShell = name.replace(/\W/g, '_').toUpperCase();
      const given = this.variable(name) ?? this.variable(inAShell);
      const declared = this.config.inputs.find((one) => one.key === key);
      const fallback = inline ?? declared?.fallback;
      const isSecret = isSecretBlank(key, this.config.secretKeys);
      if (fallback !== undefined && !(given && isSecret)) return given || fallback;
      if (given === undefined) this.missing.add(/\W/.test(name) ? inAShell : name);
      else this.inputs.set(key, given);
      return given ?? blank;
    });

  path(text: string): string {
    return resolve(this.home, withHome(this.fill(text)));
  }

  /** Whether each variable in the text has a value. */
  canFill(text: string): boolean {
    return [...text.matchAll(BLANK)].every(([, name = '']) => this.variable(name)?.trim());
  }

  private textOfFile(key: string, file: string): string | undefined {
    const path = resolve(this.folder, withHome(file));
    try {
      const stats = statSync(path);
      if (stats.isFile() && stats.size <= LIMITS.importBytes)
        this.inputs.set(key, readFileSync(path, 'utf8').trim());
    } catch {
      // Reported as a file that was not read.
    }
    if (!this.inputs.has(key)) this.unreadFiles.add(path);
    return this.inputs.get(key);
  }

  private variable(name: string): string | undefined {
    if (Object.hasOwn(this.added, name)) return this.added[name];
    if (isOwnSecret(name) && name in process.env) this.ownSecrets.add(name);
    return process.env[name];
  }

  private builtIn(key: string): string | undefined {
    if (/^(workspace(Folder|Root)|CLAUDE_PROJECT_DIR)$/.test(key)) return this.home;
    if (key === DOLLAR) return '$';
    if (key === 'extensionPath') return this.folder;
    if (key === 'workspacePath') return process.cwd();
    if (key === 'workspaceFolderBasename') return basename(this.home);
    if (key === 'userHome' || key === 'HOME') return homedir();
    return key === 'pathSeparator' || key === '/' ? sep : undefined;
  }
}

function remoteTarget(
  { url: written, headers, optionalHeaders, clientId, scope, callbackPort, silenceMs }: RemoteServer,
  resolver: BlankResolver,
): ServerSpec {
  const { fill, inputs } = resolver;
  const { url = written, problem } = readAddress(fill(written));
  const template = written.replace(BLANK, (blank, key: string) =>
    inputs.has(blankKey(key)) ? blank : fill(blank),
  );
  const filled = headers
    .filter(([name, value]) => !optionalHeaders?.includes(name) || resolver.canFill(value))
    .map(([name, value]): Header => [name, fill(value)]);
  return {
    address: url,
    template,
    headers: filled,
    clientId: clientId && fill(clientId),
    scope,
    callbackPort,
    silenceMs,
    problem,
  };
}

function commandIn(
  server: CommandServer,
  resolver: BlankResolver,
): { command: string[]; words: string[]; cwd: string } {
  const cwd = resolver.path(server.cwd ?? '.');
  const command = server.words.map(resolver.fill);
  // What came from the environment may be a secret, and may change without making it another server.
  const hidden = [...resolver.inputs.values()].filter(Boolean);
  const words = command.map((word, at) =>
    hidden.some((value) => word.includes(value)) ? (server.words[at] ?? '') : word,
  );
  return { command, words, cwd };
}

function commandTarget(server: CommandServer, resolver: BlankResolver, addresses: Addresses): ServerSpec {
  const { command, words, cwd } = commandIn(server, resolver);
  const isOnlyOne = addresses.address !== addresses.entry.ownAddress;
  const env = Object.fromEntries(server.env.map(([name, value]) => [name, resolver.fill(value)]));
  const target = {
    ...addresses,
    formerAddress: isOnlyOne ? formerAddressOf(command, cwd) : undefined,
    command,
    cwd,
    silenceMs: server.silenceMs,
    isSandboxed: server.isSandboxed,
    shownWords: words,
    env: shortEnvironment(env, resolver.added),
    startHint: SHORT_ENVIRONMENT_HINT,
  };
  const unusable = (problem: string): ServerSpec => ({ ...target, problem });
  const [ownSecret] = resolver.ownSecrets;
  if (ownSecret !== undefined)
    return unusable(
      `It asks for ${ownSecret}, MCP Lab’s own secret, which no server gets. Use another variable.`,
    );
  if (!statSync(cwd, { throwIfNoEntry: false })?.isDirectory())
    return unusable(`Its folder ${cwd} is not there. Create it, or correct that path in the configuration.`);
  if (server.envFile === undefined) return target;
  const envFile = resolver.path(server.envFile);
  try {
    const text = readFileSync(envFile, 'utf8');
    const problem = nulProblemOf(text);
    if (problem) return unusable(`Its envFile ${envFile} cannot be used. ${problem}`);
    return { ...target, env: shortEnvironment(parseEnvFile(text), env, resolver.added) };
  } catch {
    return unusable(`Its envFile ${envFile} cannot be read. Create it, or take it out of the configuration.`);
  }
}

/** Adds what the resolver took from the environment, and what it lacked. */
function withInputs(target: ServerSpec, resolver: BlankResolver): ServerSpec {
  const missing = [...resolver.missing].join(', ');
  const [unread] = resolver.unreadFiles;
  const problem = missing
    ? `It needs the environment variable ${missing}. Set that, and run mcp-lab again.`
    : unread
      ? `It needs the text of ${unread}, which cannot be read. Create that file, or correct its path.`
      : target.problem;
  const secretInputs = resolver.config.secretKeys.filter((key) => resolver.inputs.has(key));
  return { ...target, inputs: [...resolver.inputs], secretInputs, problem };
}

/** A server that cannot be used has a `problem`, which matters only if it is chosen. */
export async function readConfigFile(file: string, added: Variables = {}): Promise<ServerSpec[]> {
  const config = await readInput(file, {
    noun: 'configuration file',
    ifMissing: 'Name the host’s configuration, such as .vscode/mcp.json.',
    limit: LIMITS.importBytes,
    tooLarge: TOO_LARGE,
    read: (text) => readHostConfig(text, resolve(file)),
  });
  if (!('servers' in config)) throw new Error(`${file}: ${config.problem}`);
  const { servers } = config;
  const home = homeOf(file);
  const resolverIn = (project = '.'): BlankResolver =>
    new BlankResolver(resolve(home, project), dirname(resolve(file)), config, added);
  const entryOf = (server: CommandServer): CommandEntry => ({
    name: server.name,
    project: server.project,
    command: commandIn(server, resolverIn(server.project)),
    earlierCommand: commandIn(server, resolverIn()),
    hasEnvironment: server.env.length > 0 || server.envFile !== undefined,
  });
  const addressesOf = addressesAmong(servers.filter((server) => server.type === 'command').map(entryOf));
  const targetOf = (server: ConfiguredServer): ServerSpec => {
    if (server.type === 'unusable')
      return { address: addressOf([], home, fullName(server)), problem: server.why };
    const resolver = resolverIn(server.project);
    if (server.type === 'remote') return withInputs(remoteTarget(server, resolver), resolver);
    return withInputs(commandTarget(server, resolver, addressesOf(entryOf(server))), resolver);
  };
  const names = namesIn(process.cwd(), servers);
  return servers.map((server, at) => ({
    ...targetOf(server),
    name: names[at],
    notes: server.notes,
    listedAs: { name: server.name, project: server.project },
  }));
}

/** The server that a name means, which may have a `problem`. */
export function chooseServer(targets: ServerSpec[], wanted: string, file: string): ServerSpec {
  const isWanted = (name?: string): boolean => name?.toLowerCase() === wanted.toLowerCase();
  const target =
    targets.find(({ name }) => name === wanted) ??
    targets.find(({ listedAs }) => listedAs && fullName(listedAs) === wanted && listedAs.project) ??
    targets.find(({ name }) => isWanted(name));
  if (!target) {
    const withSameName = targets.filter(({ listedAs }) => isWanted(listedAs?.name));
    if (withSameName.length > 0)
      throw new Error(
        `${file} has a server named ${wanted} in several projects. Run mcp-lab in the project’s folder, or choose one of: ${withSameName.map(({ name = '' }) => `--server ${shellWord(name)}`).join(', ')}`,
      );
    throw new Error(
      `${file} has no server named ${wanted}. Choose one of: ${targets.map(({ name }) => name).join(', ')}`,
    );
  }
  return target;
}
