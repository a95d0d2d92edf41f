// A tool under examination: finds a call that it accepts, varies that call, and remembers each answer.
import { describeFailedReply } from '@/core/explain/failures';
import { type JsonObject, objectOf, parseExact, stringifyExact } from '@/core/json/json';
import { valueAt } from '@/core/json/json-values';
import { nodesIn, pathOf, pathText } from '@/core/json/json-nodes';
import { sortedText } from '@/core/json/sorted-json';
import type { Tool } from '@/core/mcp';
import { TooComplex } from '@/core/schema/document';
import { clip, formatDuration } from '@/core/util/format';
import { validateHere } from '@/core/verdict/verdict';
import { type Draft, draftOf, type Field, variationsOf, withValue } from './arguments';
import { type Call, refusalIn } from './call';
import type { Caller } from './caller';
import type { KnownValues } from './known-values';
import { type Effect, effectOf, isPathName, nameAt, namesCreation, namesEverything } from './roles';

const MOST_CASES = 12;
const MOST_TURNS = 6;
/** How many calls may end the server's process. Each costs a restart. */
const MOST_ENDINGS = 3;
const MOST_SHRINKS = 20;
const SHORTEST_WAIT_MS = 5000;
/** A call may take this many times as long as the tool's slowest answer. */
const WAIT_FACTOR = 10;
const LEAVES_FOLDER = /(^|[\\/])\.\.([\\/]|$)/;
const SAVE_A_CASE = 'Save a case with valid values.';

export class ToolCalls {
  readonly calls: Call[] = [];
  readonly effect: Effect;
  /** A call that the tool accepted. */
  baseline?: Call;
  fields: Field[] = [];
  private readonly answers = new Map<string, Call>();
  private whyNotCalled = `No arguments could be made that its input schema is known to accept. ${SAVE_A_CASE}`;
  private words = 0;

  constructor(
    readonly tool: Tool,
    readonly caller: Caller,
    readonly known: KnownValues,
  ) {
    this.effect = effectOf(tool);
  }

  /** Far longer than any of its answers has taken. */
  get waitMs(): number {
    return Math.max(SHORTEST_WAIT_MS, ...this.calls.map(({ ms, isLate }) => (isLate ? 0 : ms * WAIT_FACTOR)));
  }

  /** Why it was not checked, or not in full. */
  get shortfall(): string | undefined {
    const last = this.calls.at(-1);
    if (!last) return this.whyNotCalled;
    const late = this.calls.find(({ isLate }) => isLate);
    if (late)
      return `A call with ${clip(stringifyExact(late.args), 200)} had no answer after ${formatDuration(late.ms)}, so no more were tried.`;
    if (this.baseline) return undefined;
    const said = last.reply.type === 'result' ? refusalIn(last) : describeFailedReply(last.reply);
    return `It accepted none of the calls. ${SAVE_A_CASE} It said: ${said.trim().split('\n', 1)[0]}`;
  }

  /** Sends nothing that the schema refuses, and nothing twice. */
  async call(args: JsonObject): Promise<Call | undefined> {
    const key = sortedText(args);
    await this.caller.ready();
    const known = this.answers.get(key);
    if (known || this.calls.some(({ isLate }) => isLate) || !(await this.maySend(args))) return known;
    const call = await this.callAgain(args);
    this.answers.set(key, call);
    return call;
  }

  /** For arguments that `call` has sent. */
  async callAgain(args: JsonObject, isRepeat = false): Promise<Call> {
    const call = await this.caller.send(this.tool, args, this.baseline && this.waitMs);
    this.calls.push(call);
    this.known.learn(this.tool, call, isRepeat);
    return call;
  }

  /** Saved cases come first, then earlier answers, then guesses. It can be tried again once more is known. */
  async findBaseline(): Promise<boolean> {
    const saved = this.caller.run.cases
      .filter(({ tool, error, isError }) => tool === this.tool.id && error === undefined && !isError)
      .flatMap((one) => (one.tool === undefined ? [] : [objectOf(parseExact(one.argumentsJson))]));
    const accepts = async (args?: JsonObject): Promise<boolean> => {
      const call = args && (await this.call(args));
      if (call?.isAccepted) this.baseline ??= call;
      return this.baseline !== undefined;
    };
    this.fields = this.draft(true, 0).fields;
    for (const args of saved.slice(0, MOST_CASES)) await accepts(args);
    for (let turn = 0; turn < MOST_TURNS && !this.baseline; turn++)
      if (!(await accepts(this.draft(false, turn).args)) && turn < 2 && this.effect !== 'deletes')
        await accepts(this.draft(true, turn).args);
    return this.baseline !== undefined;
  }

  /** Sends the baseline with new names. Right after the baseline, that shows which ids of its answer are new. */
  async createAnother(isRepeat: boolean): Promise<void> {
    if (!this.baseline) return;
    const { word } = this.known;
    const args = objectOf(parseExact(stringifyExact(this.baseline.args).replaceAll(word, this.newWord())));
    await this.callAgain((await this.maySend(args)) ? args : this.baseline.args, isRepeat);
  }

  /** Sends at most `most` other calls. */
  async vary(most: number): Promise<void> {
    const { args: full, fields } = this.draft(true, 0);
    const base = this.baseline?.args ?? this.calls[0]?.args;
    if (!base || this.effect === 'deletes') return;
    const least = this.draft(false, 0).args;
    const whole = [least, full && { ...full, ...base }].filter((args) => args !== undefined);
    const limit = this.calls.length + most;
    for (const args of [...whole, ...variationsOf(this.tool, base, fields)])
      if (
        this.calls.length < limit &&
        this.calls.filter(({ endedServer }) => endedServer).length < MOST_ENDINGS
      )
        await this.call(args);
    if (this.baseline) return;
    this.baseline = this.calls.find(({ isAccepted }) => isAccepted);
    if (this.baseline) await this.vary(limit - this.calls.length);
  }

  /** The call with the fewest arguments of which `shows` still holds. */
  async shrink(call: Call, shows: (call: Call) => boolean): Promise<Call> {
    const limit = this.calls.length + MOST_SHRINKS;
    const isKept = (path: string): boolean =>
      this.fields.some((field) => field.isKept && pathText(field.path) === path);
    let smallest = call;
    for (const path of this.effect === 'deletes' ? [] : nodesIn(call.args).slice(1).map(pathOf)) {
      if (this.calls.length >= limit || this.caller.run.prober.halted) break;
      const isListed =
        this.effect === 'reads' || this.fields.some((one) => pathText(one.path) === pathText(path));
      if (!isListed || isKept(pathText(path)) || valueAt(smallest.args, path) === undefined) continue;
      const smaller = await this.call(withValue(smallest.args, path, undefined));
      if (smaller && shows(smaller)) smallest = smaller;
    }
    return smallest;
  }

  private newWord(): string {
    return `${this.known.word}${++this.words}`;
  }

  /** The draft has no `args` if they could reach data that existed before the audit. */
  private draft(withOptional: boolean, turn: number): Draft {
    const { tool, known, effect } = this;
    // Another tool may have taken the name already.
    const word = turn === 2 && effect !== 'reads' ? `${known.word}n` : known.word;
    try {
      const { args, fields } = draftOf(tool, known, { withOptional, turn, word });
      if (effect === 'reads') return { args, fields };
      const given = fields.filter(({ role, path }) => role && valueAt(args, path) !== undefined);
      const ids = fields.filter(({ role }) => role === 'id');
      // A made-up `keep_prefix` or `backup_name` does not limit what is deleted.
      const isTarget = (name: string): boolean =>
        effect !== 'deletes' || namesCreation(tool) || isPathName(name) || known.hasCreatedBy(name, tool.id);
      const isLimited = given.some(
        ({ role, path }) =>
          role === 'id' || (role !== 'value' && known.hasWord(valueAt(args, path)) && isTarget(nameAt(path))),
      );
      const lacking = ids.find(({ values }) => values.length === 0);
      if (lacking && (!args || (effect !== 'creates' && !isLimited))) {
        this.whyNotCalled = `It is not marked read-only, and no call of this run created a value for ${pathText(lacking.path)}. Save a case that gives one.`;
        return { fields };
      }
      const isNamed = Array.isArray(this.caller.run.call);
      const isDestructive = effect === 'deletes' || (effect === 'changes' && namesEverything(tool));
      if (isDestructive && !isLimited && !isNamed) {
        this.whyNotCalled =
          'It may delete or overwrite data, and no argument limits it to what this run created. To call it, name it or save a case.';
        return { fields };
      }
      return { args, fields };
    } catch (error) {
      if (error instanceof TooComplex) return { fields: [] };
      throw error;
    }
  }

  private async maySend(args: JsonObject): Promise<boolean> {
    const leavesFolder = nodesIn(args).some(
      ({ value }) => typeof value === 'string' && LEAVES_FOLDER.test(value),
    );
    if (leavesFolder && this.effect !== 'reads') return false;
    const { validate = validateHere } = this.caller.client;
    const { problems, notChecked } = await validate(this.tool.inputSchema, stringifyExact(args));
    return problems.length === 0 && !notChecked;
  }
}
