import type { RpcId } from '@/mcp/protocol';
import type { Received, TransportListener as Client } from '@/mcp/transport/transport';

const ECHO_MS = 1000;
const NOBODY_THERE = { code: -32603, message: 'The client that was asked has gone.' };

/** The requests that a shared process has put to its clients, and who has each. */
export class Questions {
  private readonly open = new Map<RpcId, Set<Client>>();
  private lastAnswer?: { id: RpcId; at: number };

  /**
   * `askers` are the clients with a request that may have caused it. One that already has a question
   * is most likely held up by that. Where several are left, each is asked, and the first answer counts.
   */
  put(id: RpcId, method: string, received: Received, askers: Client[], everyone: Client[]): void {
    const isFree = (client: Client): boolean => ![...this.open.values()].some((asked) => asked.has(client));
    const likely = [askers.filter(isFree), askers].find((some) => some.length > 0) ?? everyone;
    // Any other request is answered without the user, and must be answered once.
    const asked = new Set(/^(elicitation|sampling)\//.test(method) ? likely : likely.slice(-1));
    this.open.set(id, asked);
    for (const client of asked) client.onText(received);
  }

  /** The process no longer wants an answer. False if this is no question of its own. */
  withdraw(id: RpcId, received: Received): boolean {
    for (const client of this.open.get(id) ?? []) client.onText(received);
    return this.open.delete(id);
  }

  close(id: RpcId, answerer: Client): void {
    this.lastAnswer = { id, at: Date.now() };
    this.open.get(id)?.delete(answerer);
    const params = { requestId: id, reason: 'MCP Lab: this was answered in another tab.' };
    this.withdraw(id, {
      text: JSON.stringify({ jsonrpc: '2.0', method: 'notifications/cancelled', params }),
    });
  }

  wasJustAnswered(id: unknown): boolean {
    const { lastAnswer } = this;
    return lastAnswer !== undefined && lastAnswer.id === id && Date.now() - lastAnswer.at < ECHO_MS;
  }

  /** Returns the refusals of the questions that nobody is left to answer. */
  leave(client: Client): string[] {
    return [...this.open].flatMap(([id, asked]) => {
      if (!asked.delete(client) || asked.size > 0) return [];
      this.open.delete(id);
      return [JSON.stringify({ jsonrpc: '2.0', id, error: NOBODY_THERE })];
    });
  }

  clear(): void {
    this.open.clear();
  }
}
