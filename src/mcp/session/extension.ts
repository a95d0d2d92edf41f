import type { JsonObject } from '@/lib/json';
import type { Reply } from '../rpc/reply';
import type { SendOptions } from '../rpc/sending';

export interface RequestOptions extends SendOptions {
  /** Gets each reply that was only a step toward the result, such as one that asked for input. */
  onRound?: (reply: Reply) => void;
  /** Takes the first reply as it is, so that no extension asks the user or sends more. */
  isPlain?: boolean;
}

/** A request that has had a reply. */
export interface Followed {
  options: RequestOptions;
  /** Sends it again with more parameters. Their `_meta` is merged with the connection's. */
  sendAgain(extraParams: object): Promise<Reply>;
}

/** A part of the protocol that plugs into a connection. */
export interface Extension {
  /** What the client declares for it. */
  capabilities: JsonObject;
  /** Answers a request from the server with `{result}` or `{error}`. Undefined for one that is not its own. */
  answer?(method: string, params: JsonObject, signal: AbortSignal): Promise<object> | undefined;
  /** Sees a reply of a type that it handles through to the end. Any other it returns as it is. */
  follow?(reply: Reply, request: Followed): Promise<Reply>;
}
