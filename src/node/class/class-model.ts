// The teacher's model, within budgets. The most that a request may cost is charged, and saved, before it is sent.
// What it did not use is given back afterwards. So neither parallel requests nor a cut answer or a crash go unpaid.
import { formatCount } from '@/core/util/format';
import { LIMITS } from '@/core/util/limits';
import type { GivenModels } from '../commands/shared/model-options';
import { forwardToModel, tokensWrittenIn } from '../model/forward';
import type { ClassState, Learner } from './class-state';
import { Refusal } from './refusal';

/** English has about four bytes per token. This overestimates the cost, until the endpoint says what it counted. */
const BYTES_PER_TOKEN = 2;
/** With less room than this, an answer is not worth its request. */
const SHORTEST_ANSWER = 100;
const RETRY_SECONDS = 2;

interface Charge {
  learner: Learner;
  tokens: number;
}

const sumOf = (charges: Charge[]): number => charges.reduce((sum, { tokens }) => sum + tokens, 0);

export class ClassModel {
  private readonly underWay = new Set<Charge>();

  constructor(
    private readonly models: GivenModels,
    private readonly state: ClassState,
  ) {}

  async ask(learner: Learner, body: string, { url, signal }: Request): Promise<Response> {
    const input = Math.ceil(Buffer.byteLength(body) / BYTES_PER_TOKEN);
    const room = this.roomFor(learner, input + SHORTEST_ANSWER);
    const charge = { learner, tokens: Math.min(room, input + LIMITS.classAnswerTokens) };
    learner.spent += charge.tokens;
    this.underWay.add(charge);
    await this.state.saveLearner(learner).catch((error: unknown) => {
      this.settle(charge, 0);
      throw error;
    });
    const response = await forwardToModel(this.models, new Request(url, { method: 'POST', body, signal }), {
      mostTokens: charge.tokens - input,
      onAnswer: (turn, isCut) => {
        const used = turn.usage ? turn.usage.input + turn.usage.output : input + tokensWrittenIn(turn);
        this.settle(charge, isCut ? Math.max(used, charge.tokens) : used);
      },
    });
    // An endpoint charges nothing for a refusal, but may for a request that the learner left.
    if (response.headers.get('content-type') !== 'text/event-stream')
      this.settle(charge, response.ok || signal.aborted ? charge.tokens : 0);
    return response;
  }

  /** The tokens that both budgets have left. Throws if that is under `needed`. */
  private roomFor(learner: Learner, needed: number): number {
    const { state } = this;
    const all = [...this.underWay];
    const own = all.filter((charge) => charge.learner === learner);
    const budgets = [
      { whose: 'Your', most: state.budgetOf(learner), spent: learner.spent, held: sumOf(own) },
      { whose: 'The class’s', most: state.settings.classBudget, spent: state.spent, held: sumOf(all) },
    ];
    for (const { whose, most, spent, held } of budgets) {
      const left = Math.max(0, most - spent + held);
      if (left < needed)
        throw new Refusal(
          'budget-spent',
          `${whose} budget for the model has ${formatCount(left)} of ${formatCount(most)} tokens left, and this request needs about ${formatCount(needed)}.`,
        );
    }
    if (own.length >= LIMITS.classModelParallel) {
      const message = `The limit is ${LIMITS.classModelParallel} requests to the model at once. Wait for an answer.`;
      throw new Refusal('too-fast', message, RETRY_SECONDS);
    }
    const room = Math.min(...budgets.map(({ most, spent }) => most - spent));
    if (room >= needed) return room;
    const message = 'The rest of the budget is set aside for answers that are under way. Wait for them.';
    throw new Refusal('too-fast', message, RETRY_SECONDS);
  }

  private settle(charge: Charge, used: number): void {
    if (!this.underWay.delete(charge)) return;
    charge.learner.spent += Math.max(0, Math.ceil(used)) - charge.tokens;
    // If this write fails, the teacher is warned, and the earlier charge stays on the disk.
    this.state.saveLearner(charge.learner).catch(() => {});
  }
}
