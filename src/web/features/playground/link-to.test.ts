import { expect, test, vi } from 'vitest';
import { LIMITS } from '@/core/util/limits';
import { useNotices } from '@/web/stores/notices';
import { programInLink } from '@/web/stores/playground-link';
import { linkTo } from './link-to';

vi.hoisted(() =>
  vi
    .stubGlobal('addEventListener', () => {})
    .stubGlobal('matchMedia', () => ({}))
    .stubGlobal('location', new URL('https://school.example/mcp-lab/')),
);

/** Two bytes for each letter, since the limit counts bytes. */
const AT_LIMIT = '# éé é\n'.repeat(LIMITS.linkCodeBytes / 10);

test('code at the limit gives a link that Firefox can open, with all of the code', async () => {
  const link = await linkTo(AT_LIMIT, 'python');
  expect(link.length).toBeLessThan(2 ** 20);
  const value = new URLSearchParams(link.split('?')[1]).get('code');
  expect(programInLink(value)).toEqual({ language: 'python', code: AT_LIMIT });
});

test('one byte more gives no link, and a notice that names the limit', async () => {
  expect(await linkTo(`${AT_LIMIT}#`, 'python')).toBeUndefined();
  expect(useNotices.getState()).toContainEqual(expect.stringMatching(/over 750 KiB.*Download the project/));
});
