import { parse } from 'acorn';
import { transform } from 'sucrase';
import { messageOf } from '@/lib/format';
import { isObject, numberOf, objectOf } from '@/lib/json';
import type { Problem } from './messages';

export type Compiled = { code: string; problem?: undefined } | { code?: undefined; problem: Problem };

/** Both parsers put the place in `loc`, and repeat it at the end of the message. */
function syntaxProblem(error: unknown): Problem {
  return {
    message: `SyntaxError: ${messageOf(error).replace(/ \(\d+:\d+\)$/, '')}`,
    line: isObject(error) ? numberOf(objectOf(error.loc).line) : undefined,
  };
}

/**
 * Turns a TypeScript or JavaScript module into the body of an async function that returns the value
 * of its last statement. Every line keeps its number.
 */
export function compile(source: string): Compiled {
  try {
    const { code } = transform(source.replace(/^\uFEFF?#!/, '//'), {
      transforms: ['typescript', 'imports'],
      disableESTransforms: true,
    });
    // Sucrase lets some mistakes through, and the engine would report those without a line.
    const { body } = parse(code, { ecmaVersion: 'latest', allowAwaitOutsideFunction: true });
    const last = body.findLast(({ type }) => type !== 'EmptyStatement');
    // At 0 is the "use strict" that Sucrase adds.
    if (last?.type !== 'ExpressionStatement' || last.start === 0) return { code };
    return { code: `${code.slice(0, last.start)};return ${code.slice(last.start)}` };
  } catch (error) {
    return { problem: syntaxProblem(error) };
  }
}

/** The same module without its types, as Node runs it. */
export function stripTypes(source: string): Compiled {
  try {
    return { code: transform(source, { transforms: ['typescript'], disableESTransforms: true }).code };
  } catch (error) {
    return { problem: syntaxProblem(error) };
  }
}
