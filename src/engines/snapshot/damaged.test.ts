import { expect, test } from 'vitest';
import { forAnyDamage, isExplained, sample } from '#test-support/damage';
import { compareSnapshots } from './compare';
import { readSnapshot } from './snapshot-file';

test.each(['snapshot-1.json', 'snapshot-1-skills.json'])(
  'a damaged %s is refused with its cause, or can be compared both ways',
  (name) => {
    const text = sample(name);
    const sound = readSnapshot(text);
    forAnyDamage([text], (typed) => {
      let read;
      try {
        read = readSnapshot(typed);
      } catch (error) {
        return void expect(error.message).toSatisfy(isExplained);
      }
      expect(compareSnapshots(read, read)).toEqual([]);
      for (const { message } of [...compareSnapshots(sound, read), ...compareSnapshots(read, sound)])
        expect(message).toBeTypeOf('string');
    });
  },
);
