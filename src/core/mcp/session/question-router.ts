import { mayAsk } from '../protocol';
import type { Ask, AskedQuestion, AskOrDecline, Question } from './questions';

export interface QuestionListeners {
  /** Without it, the client declines each question. */
  ask?: Ask;
  onDeclined?: (question: Question) => void;
}

/** A request under way, and what the server has asked about it. */
interface Pending {
  ask: AskOrDecline;
  questions: AskedQuestion[];
}

/** Takes each of a server's questions to whoever answers for its request, and keeps it with that request. */
export class QuestionRouter {
  private readonly pending = new Set<Pending>();

  constructor(private readonly listeners: QuestionListeners) {}

  /** Call `end` once the request has its reply. `ownAsk` answers in place of the connection's listener. */
  begin(method: string, ownAsk?: AskOrDecline): Pending & { end: () => void } {
    const questions: AskedQuestion[] = [];
    const ask: AskOrDecline = async (question, signal) => {
      const asked: AskedQuestion = { question };
      questions.push(asked);
      return (asked.answer = await this.answer(question, signal, ownAsk));
    };
    const pending = { ask, questions };
    if (mayAsk(method)) this.pending.add(pending);
    return { ...pending, end: () => void this.pending.delete(pending) };
  }

  /**
   * Before 2026-07-28 a question does not name its request. It goes to the newest request that has had no
   * question, or else to the newest of all.
   */
  readonly askUnprompted: AskOrDecline = (question, signal) => {
    const all = [...this.pending];
    const owner = all.findLast(({ questions }) => questions.length === 0) ?? all.at(-1);
    return owner ? owner.ask(question, signal) : this.answer(question, signal);
  };

  private async answer(
    question: Question,
    signal: AbortSignal,
    ownAsk?: AskOrDecline,
  ): ReturnType<AskOrDecline> {
    const answer = await (ownAsk ?? this.listeners.ask)?.(question, signal);
    if (!answer) this.listeners.onDeclined?.(question);
    return answer;
  }
}
