import { type Json, type JsonObject, stringifyExact, stringOf } from '@/core/json/json';
import { own } from '@/core/schema/references';
import { clip } from '@/core/util/format';
import { type Difference, textChange } from './change';

/** Fields that a message can name in plain words, as in "The description". */
const NOUNS = ['description', 'title', 'name', 'version'];

export const textOf = (value: Json | undefined): string => stringOf(value) ?? stringifyExact(value) ?? '';

/** Every field but those that are `judged` elsewhere, so that no change goes unlisted. */
export function fieldChanges(
  before: JsonObject,
  after: JsonObject,
  judged: string[],
  owner = '',
): Difference[] {
  return [...new Set([...Object.keys(before), ...Object.keys(after)])]
    .filter((field) => !judged.includes(field))
    .flatMap((field) =>
      textChange(
        `The ${NOUNS.includes(field) ? field : `field ${clip(field, 60)}`}${owner}`,
        textOf(own(before, field)),
        textOf(own(after, field)),
      ),
    );
}
