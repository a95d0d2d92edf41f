import { formatBytes } from '@/core/util/format';
import { LIMITS } from '@/core/util/limits';
import type { Language } from '@/engines/sandbox/messages';
import { notify } from '@/web/stores/notices';
import { playgroundHref } from '@/web/stores/playground';
import { absoluteLink } from '@/web/stores/route';
import { reviewed } from '@/web/workbench/live-code/export-code';

/** The address that opens this code. Undefined if the code is too long, or the user cancels the review of its secrets. */
export async function linkTo(typed: string, language: Language): Promise<string | undefined> {
  if (new Blob([typed]).size > LIMITS.linkCodeBytes) {
    notify(
      `The code is over ${formatBytes(LIMITS.linkCodeBytes)}, the limit for a link. Download the project, and send that.`,
    );
    return undefined;
  }
  const code = await reviewed(typed, 'this link', 'Copy');
  return code === undefined ? undefined : absoluteLink(playgroundHref(code, language));
}
