// Joins the chunks of a streamed answer. Compatible endpoints differ in small ways, so no field is taken for granted.
import { arrayOf, type Json, type JsonObject, numberOf, objectOf, stringOf } from '@/lib/json';
import type { Call, Turn } from './conversation';

export class TurnReader {
  /** The endpoint has said why the answer ends. */
  isFinished = false;
  private readonly said: Omit<Turn, 'calls'>;
  private readonly calls: Call[] = [];
  private readonly openCalls = new Map<number, Call>();

  constructor(model: string) {
    this.said = { type: 'assistant', model, text: '' };
  }

  /** A copy of the answer so far. */
  get turn(): Turn {
    return { ...this.said, calls: this.calls.map((call) => ({ ...call })) };
  }

  add(chunk: Json): void {
    const { choices, usage } = objectOf(chunk);
    const { delta, finish_reason: reason } = objectOf(arrayOf(choices)[0]);
    const { content, refusal, reasoning, reasoning_content, tool_calls } = objectOf(delta);
    this.said.text += (stringOf(content) ?? '') + (stringOf(refusal) ?? '');
    const thought = stringOf(reasoning_content) ?? stringOf(reasoning);
    if (thought) this.said.reasoning = (this.said.reasoning ?? '') + thought;
    for (const piece of arrayOf(tool_calls)) this.addToCall(objectOf(piece));
    if (reason) this.isFinished = true;
    if (reason === 'length' || reason === 'content_filter') this.said.ending = reason;
    this.addUsage(objectOf(usage));
  }

  private addToCall(piece: JsonObject): void {
    const index = numberOf(piece.index) ?? 0;
    const id = stringOf(piece.id) ?? '';
    const { name, arguments: written } = objectOf(piece.function);
    let call = this.openCalls.get(index);
    // Some endpoints number every call 0, and only the id shows where the next begins.
    if (!call || (name && id && call.id && id !== call.id)) {
      call = { id, name: '', arguments: '' };
      this.calls.push(call);
      this.openCalls.set(index, call);
    }
    call.id ||= id;
    call.name = stringOf(name) || call.name;
    if (written != null) call.arguments += stringOf(written) ?? JSON.stringify(written);
  }

  private addUsage({
    prompt_tokens: input,
    completion_tokens: output,
    prompt_tokens_details,
  }: JsonObject): void {
    if (typeof input === 'number' && typeof output === 'number')
      this.said.usage = { input, output, cached: numberOf(objectOf(prompt_tokens_details).cached_tokens) };
  }
}
