// The values in earlier answers, and which of them name things that this run created.
import { isNumber, isObject, type Json, stringifyExact } from '@/core/json/json';
import { type JsonNode, nodesIn, pathOf } from '@/core/json/json-nodes';
import type { Tool } from '@/core/mcp';
import { type Call, dataIn } from './call';
import { effectOf, isIdName, kindNamedBy, namesCreation, nounOf, qualifiersOf, wordsOf } from './roles';

interface Known {
  value: Json;
  name: string;
  kind: string;
  qualifiers: string[];
}

const MOST_OF_A_KIND = 20;
const LONGEST_VALUE = 200;

/** An id so long that no thing of another kind shares it. Two tables may well both have a row 7. */
const isUnique = (value: Json): boolean =>
  typeof value === 'string' && /^(?=.*\d)(?=.*[a-z]).{12,}$/i.test(value);

const nameOf = ({ key, parent }: JsonNode): string =>
  typeof key === 'string' ? key : parent ? nameOf(parent) : '';

/** The same for the `name` of `create_label` and the `label_name` of `delete_label`. */
function argumentKey(name: string, toolName: string): string {
  const noun = nounOf(toolName);
  return [noun, ...wordsOf(name).filter((word) => word !== noun)].join();
}

const leavesIn = (data: Json[]): JsonNode[] =>
  data
    .flatMap(nodesIn)
    .filter(({ value }) => isNumber(value) || (typeof value === 'string' && value.length <= LONGEST_VALUE));

export class KnownValues {
  private readonly seen = new Map<string, Known[]>();
  private readonly everSeen = new Set<string>();
  private created: Known[] = [];
  private readonly namedBy = new Set<string>();
  /** For each tool, the places in its answer that held a new id when a call was repeated. */
  private readonly newIdsAt = new Map<Tool, Set<string>>();

  constructor(
    /** A random tag in every name that this run makes up, which tells its data from existing data. */
    readonly word: string,
    /** What the server's tools are about. */
    readonly nouns: Set<string>,
  ) {}

  /** `isRepeat` says that the tool has accepted the same arguments before, apart from the made-up names. */
  learn(tool: Tool, call: Call, isRepeat: boolean): void {
    if (!call.isAccepted) return;
    const effect = effectOf(tool);
    const sent = leavesIn([call.args]);
    const answered = leavesIn(dataIn(call));
    const knownOf = (node: JsonNode): Known => {
      const name = nameOf(node);
      return {
        value: node.value,
        name,
        kind: kindNamedBy(name, tool.id),
        qualifiers: qualifiersOf(name, tool.id),
      };
    };
    const keyOf = ({ kind, value }: Known): string =>
      `${isUnique(value) ? '' : kind} ${stringifyExact(value)}`;
    const wasSent = ({ value }: Pick<Known, 'value'>): boolean => sent.some((one) => one.value === value);

    if (effect !== 'reads' && namesCreation(tool)) {
      for (const node of sent.filter(({ value }) => this.hasWord(value)))
        this.namedBy.add(argumentKey(nameOf(node), tool.id));
      // An id that every answer has, such as the owner's, was there before.
      const places = this.newIdsAt.get(tool) ?? new Set();
      this.newIdsAt.set(tool, places);
      for (const node of answered) {
        const known = knownOf(node);
        if (!isIdName(known.name) || wasSent(known) || this.everSeen.has(keyOf(known))) continue;
        const path = pathOf(node);
        const isNested = path.length > 2 || path.some((key) => typeof key === 'number');
        if (isNested && !this.holdsWord(node.parent?.value)) continue;
        if (isRepeat) places.add(path.join());
        if (places.has(path.join()) && !this.created.some((one) => keyOf(one) === keyOf(known)))
          this.created.push(known);
      }
    } else if (effect === 'deletes') this.created = this.created.filter((one) => !wasSent(one));

    const stored = effect === 'reads' ? [] : sent.filter(({ value }) => this.hasWord(value));
    for (const known of [...stored, ...answered].map(knownOf)) {
      if (isIdName(known.name)) this.everSeen.add(keyOf(known));
      const others = this.seen.get(known.kind) ?? [];
      if (others.length < MOST_OF_A_KIND && !others.some(({ value }) => value === known.value))
        this.seen.set(known.kind, [...others, known]);
    }
  }

  /** The ids of that kind that this run created. */
  createdFor(name: string, toolName: string): Json[] {
    const kind = kindNamedBy(name, toolName);
    const words = [...wordsOf(toolName), ...wordsOf(name)];
    // Item 2 of a cart is not item 2 of the catalogue.
    const isSameKind = ({ qualifiers }: Known): boolean =>
      qualifiers.every((word) => words.includes(word)) &&
      qualifiersOf(name, toolName).every((word) => qualifiers.includes(word));
    return this.created
      .filter((one) => one.kind === kind && (isUnique(one.value) || isSameKind(one)))
      .map(({ value }) => value);
  }

  /** Whether this run created a thing of the tool's kind through an argument of that name. */
  hasCreatedBy(name: string, toolName: string): boolean {
    return this.namedBy.has(argumentKey(name, toolName));
  }

  /** Ids that this run created, for an argument whose name does not say what kind of thing it takes. */
  get uniqueIds(): Json[] {
    return this.created.map(({ value }) => value).filter(isUnique);
  }

  /** Values of that kind from any answer. Some were there before, so they are only for reading. */
  seenFor(name: string, toolName: string): Json[] {
    const last = wordsOf(name).at(-1);
    return (this.seen.get(kindNamedBy(name, toolName)) ?? [])
      .filter((one) => (isIdName(name) ? isIdName(one.name) : wordsOf(one.name).at(-1) === last))
      .map(({ value }) => value);
  }

  /** A new process may give the same ids to other things. */
  forgetCreated(): void {
    const isOld = ({ value }: Known): boolean => !this.created.some((one) => one.value === value);
    for (const [kind, all] of this.seen) this.seen.set(kind, all.filter(isOld));
    this.created = [];
    this.everSeen.clear();
  }

  hasWord(value: Json | undefined): boolean {
    return typeof value === 'string' && value.toLowerCase().includes(this.word);
  }

  private holdsWord(holder: Json | undefined): boolean {
    return isObject(holder) && Object.values(holder).some((value) => this.hasWord(value));
  }
}
