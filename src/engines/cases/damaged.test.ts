import { expect, test } from 'vitest';
import { forAnyDamage, isExplained, sample } from '#test-support/damage';
import { readCasesFile } from './cases-file';
import { writeCasesFile } from './write-cases';

test('a damaged cases file is refused with its cause, or gives cases that can be saved and read again', () => {
  const files = ['1', '2', '3', '3-ask', '3-linked'].map((name) => sample(`cases-${name}.json`));
  forAnyDamage(files, (text) => {
    const { cases, problem } = readCasesFile(text);
    if (!cases) return void expect(problem).toSatisfy(isExplained);
    const written = writeCasesFile(cases);
    const again = readCasesFile(written);
    expect(again.problem).toBeUndefined();
    expect(writeCasesFile(again.cases)).toBe(written);
  });
});
