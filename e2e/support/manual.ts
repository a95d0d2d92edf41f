// Reads the example that opens each page of the manual.
import { readdirSync, readFileSync } from 'node:fs';
import { pathOf } from '../../test-support/paths.mjs';

export const PAGES = readdirSync(pathOf('docs'), { recursive: true }).filter((name) => name.endsWith('.md'));
/** All but the reference open with an example. */
export const PAGES_WITH_EXAMPLE = PAGES.filter((page) => !page.startsWith('reference'));

const FENCE = /^(`{3,})(.*)\n([^]*?)^\1$/gm;

/** What a page has before its first section: files to save, numbered steps, and commands with their output. */
export function openingOf(page, replacements = {}) {
  const whole = Object.entries(replacements).reduce(
    (text, [written, used]) => text.replaceAll(written, used),
    readFileSync(pathOf(`docs/${page}`), 'utf8'),
  );
  const end = whole.replace(FENCE, (fence) => ' '.repeat(fence.length)).search(/^## /m);
  const opening = whole.slice(0, end);
  const fences = Array.from(opening.matchAll(FENCE), ([, , info, body]) => ({ info, body }));
  return {
    files: fences.flatMap(({ info, body }) =>
      Array.from(info.matchAll(/title="(.+)"/g), ([, name]) => [name, body]),
    ),
    steps: opening.replace(FENCE, '').match(/^\d+\. .*/gm) ?? [],
    commands: fences
      .filter(({ info }) => info === 'console')
      .flatMap(({ body }) => body.split(/^\$ /m).slice(1))
      .map((part) => {
        const [, line, code = 0, output] = /^(.*?)(?: +# exits (\d))?\n([^]*)/.exec(part);
        return { line, code: Number(code), output };
      }),
  };
}
