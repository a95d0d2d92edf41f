import { ProtocolError } from '@modelcontextprotocol/client';
import { ToolSchema } from '@modelcontextprotocol/core';
import {
  AppBridge,
  type McpUiDisplayMode,
  type McpUiHostContext,
} from '@modelcontextprotocol/ext-apps/app-bridge';
import { isObject, type Json, type JsonObject, objectOf, parseJson, stringOf } from '@/core/json/json';
import { textAt } from '@/core/json/json-spans';
import { LIMITS } from '@/core/util/limits';
import { webUrl } from '@/core/mcp/address';
import type { Tool } from '@/core/mcp/primitives/items';
import { CLIENT_INFO, ERROR_CODES } from '@/core/mcp/protocol';
import { holderOf, type Reply, type Successful } from '@/core/mcp/rpc/reply';
import type { Client } from '@/core/client/client';
import { BridgeTransport } from './bridge-transport';
import { isVisibleTo } from '@/core/mcp/apps/extension';
import type { AppProblem } from './problem';
import { type Domain, DOMAIN_LISTS, sourcesIn } from './policy';
import { RoundedIntegers } from './rounded-integers';

/** The call whose result an App shows. */
export interface AppCall {
  tool: Tool;
  argumentsJson: string;
  reply: Successful;
}

/** What an App can do only with the user's approval. */
export type AppAction =
  | { type: 'tool'; tool: Tool; argumentsJson: string }
  | { type: 'link'; url: string }
  | { type: 'message'; text: string };

/** What the page provides to show an App. */
export interface AppUi {
  /** The tools that the server lists now. */
  tools(): Tool[];
  /** Resolves with whether the user approved. By then a link has been opened, and a message added. */
  ask(action: AppAction, signal: AbortSignal): Promise<boolean>;
  onHeight(height: number): void;
  onDisplayMode(mode: McpUiDisplayMode): void;
  onReady(canFillScreen: boolean): void;
  onProblem(problem: AppProblem): void;
}

const DISPLAY_MODES: McpUiDisplayMode[] = ['inline', 'fullscreen'];
/** These go to the server without a question, since they change nothing. */
const READING = ['resources/read', 'resources/list', 'resources/templates/list'];
/** The code that the specification's examples give to a denial. */
const DENIED = -32000;
const TEARDOWN_MS = 500;

/** The host's end of one App, over the official bridge. Results pass through as the server sent them. */
export class AppHost {
  private readonly bridge: AppBridge;
  private readonly fixedContext: McpUiHostContext;
  private readonly integers = new RoundedIntegers();
  private isReady = false;
  private hasRounded = false;
  private silence?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly client: Client,
    private readonly call: AppCall,
    domains: Domain[],
    private context: McpUiHostContext,
    private readonly ui: AppUi,
  ) {
    const { data: tool } = ToolSchema.safeParse(call.tool.definition);
    this.fixedContext = { toolInfo: tool && { tool }, availableDisplayModes: DISPLAY_MODES };
    const csp = Object.fromEntries(DOMAIN_LISTS.map((list) => [list, sourcesIn(domains, list)]));
    const bridge = (this.bridge = new AppBridge(
      null,
      CLIENT_INFO,
      {
        openLinks: {},
        serverTools: {},
        serverResources: {},
        logging: {},
        message: { text: {} },
        sandbox: { csp },
      },
      { hostContext: { ...this.fixedContext, ...context } },
    ));
    bridge.addEventListener('initialized', () => this.begin());
    bridge.addEventListener('sizechange', ({ height }) => height !== undefined && ui.onHeight(height));
    bridge.onrequestdisplaymode = async ({ mode }) => {
      if (!DISPLAY_MODES.includes(mode)) return { mode: this.context.displayMode ?? 'inline' };
      ui.onDisplayMode(mode);
      return { mode };
    };
    bridge.onopenlink = async ({ url }, { mcpReq }) => {
      const link = webUrl(url);
      if (!link) throw new ProtocolError(ERROR_CODES.invalidParams, 'Only http and https links are opened.');
      this.refuseRounded('ui/open-link', url);
      return (await ui.ask({ type: 'link', url: link.href }, mcpReq.signal)) ? {} : { isError: true };
    };
    bridge.onmessage = async ({ content }, { mcpReq }) => {
      const texts = content.flatMap((part) => (part.type === 'text' ? [part.text] : []));
      const text = texts.join('\n\n');
      if (texts.length < content.length || text.trim() === '')
        throw new ProtocolError(ERROR_CODES.invalidParams, 'A message must have text, and nothing else.');
      this.refuseRounded('ui/message', text);
      return (await ui.ask({ type: 'message', text }, mcpReq.signal)) ? {} : { isError: true };
    };
    // The bridge's own handlers for these would take only results that are to specification.
    bridge.fallbackRequestHandler = ({ method, params }, { mcpReq }) =>
      this.forward(method, isObject(params) ? params : {}, mcpReq.signal);
  }

  /** Starts to listen to the frame at the other end of `port`. */
  connect(port: MessagePort): Promise<void> {
    this.silence = setTimeout(() => this.ui.onProblem({ code: 'silent' }), LIMITS.appStartMs);
    return this.bridge.connect(new BridgeTransport(port, this.client.wire.hear, this.ui.onProblem));
  }

  /** Nothing may be sent before the handshake ends, so an earlier change waits for that. */
  setContext(context: McpUiHostContext): void {
    this.context = context;
    if (this.isReady && this.bridge.transport)
      this.bridge.setHostContext({ ...this.fixedContext, ...context });
  }

  /** Gives the App a moment to finish. Whatever it has asked for is then cancelled. */
  async close(): Promise<void> {
    clearTimeout(this.silence);
    if (this.isReady) await this.bridge.teardownResource({}, { timeout: TEARDOWN_MS }).catch(() => {});
    await this.bridge.close();
  }

  /** Runs again if the App reloads itself. */
  private begin(): void {
    const { bridge, call } = this;
    if (!bridge.transport) return;
    clearTimeout(this.silence);
    this.isReady = true;
    this.ui.onReady(bridge.getAppCapabilities()?.availableDisplayModes?.includes('fullscreen') ?? true);
    this.setContext(this.context);
    this.noteIntegers(call.argumentsJson);
    void bridge.sendToolInput({ arguments: objectOf(parseJson(call.argumentsJson)) });
    void bridge.notification({ method: 'ui/notifications/tool-result', params: this.resultOf(call.reply) });
  }

  private resultOf(reply: Reply): JsonObject {
    if (reply.type !== 'result' && reply.type !== 'error')
      throw new ProtocolError(ERROR_CODES.internal, 'The server gave no answer.');
    this.noteIntegers(textAt(holderOf(reply), [reply.type]) ?? '');
    if (reply.type === 'result') return reply.result;
    throw new ProtocolError(reply.error.code ?? ERROR_CODES.internal, reply.error.message, reply.error.data);
  }

  private noteIntegers(json: string): void {
    const rounding = this.integers.note(json);
    if (!rounding || this.hasRounded) return;
    this.hasRounded = true;
    this.ui.onProblem({ code: 'rounded', ...rounding });
  }

  private refuseRounded(method: string, sent: Json | undefined): void {
    const rounding = this.integers.findIn(JSON.stringify(sent ?? null));
    if (!rounding) return;
    this.ui.onProblem({ code: 'sent-rounded', method, ...rounding });
    throw new ProtocolError(
      DENIED,
      `${rounding.rounded} may be ${rounding.original}, rounded. Keep long integers in strings.`,
    );
  }

  private async forward(method: string, params: JsonObject, signal: AbortSignal): Promise<JsonObject> {
    if (method === 'tools/call') return this.callTool(params, signal);
    if (READING.includes(method)) {
      const { uri, cursor } = params;
      this.refuseRounded(method, uri);
      return this.resultOf(await this.client.request(method, { uri, cursor }, { signal }));
    }
    this.ui.onProblem({ code: 'unsupported', method });
    throw new ProtocolError(ERROR_CODES.methodNotFound, `MCP Lab does not offer ${method} to an App.`);
  }

  private async callTool({ name, arguments: given }: JsonObject, signal: AbortSignal): Promise<JsonObject> {
    const tool = this.ui.tools().find(({ id }) => id === name);
    if (!tool || !isVisibleTo('app', tool)) {
      const message = tool
        ? `The visibility of ${tool.id} lacks "app".`
        : `The server lists no tool named ${stringOf(name)}.`;
      this.ui.onProblem({ code: 'invalid', method: 'tools/call', message });
      throw new ProtocolError(ERROR_CODES.invalidParams, message);
    }
    this.refuseRounded('tools/call', given);
    const argumentsJson = JSON.stringify(given ?? {});
    if (!(await this.ui.ask({ type: 'tool', tool, argumentsJson }, signal)))
      throw new ProtocolError(DENIED, 'The call was not approved.');
    return this.resultOf(await this.client.invoke(tool, argumentsJson, { signal }));
  }
}
