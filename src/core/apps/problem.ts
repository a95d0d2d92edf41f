import { clip } from '@/core/util/format';
import { type JsonObject, numberOf, stringOf } from '@/core/json/json';
import type { Unsuccessful } from '@/core/mcp/rpc/reply';
import type { Rounding } from './rounded-integers';

/** Why an App cannot be shown, or what went wrong in it. explain/apps.ts has the words. */
export type AppProblem =
  | { code: 'not-ui-uri' | 'no-html'; uri: string }
  | { code: 'unread'; uri: string; reply: Unsuccessful }
  | { code: 'wrong-type'; uri: string; mimeType?: string }
  | { code: 'too-large'; uri: string; bytes: number }
  | { code: 'no-frame' | 'silent' | 'flood' | 'not-json-rpc' }
  | { code: 'script-error'; message: string; line?: number }
  | { code: 'blocked'; address: string; directive: string }
  | { code: 'link' | 'left'; address: string }
  | ({ code: 'rounded' } & Rounding)
  | ({ code: 'sent-rounded'; method: string } & Rounding)
  | { code: 'unsupported'; method: string }
  | { code: 'invalid'; method: string; message: string };

const LONGEST_TEXT = 500;

/** Reads a problem that app-frame.html reports. The App can forge such a report, so none of it is trusted. */
export function readProblem(told: JsonObject): AppProblem {
  const text = (field: string): string => clip(stringOf(told[field]) ?? '', LONGEST_TEXT);
  const { code } = told;
  if (code === 'script-error') return { code, message: text('message'), line: numberOf(told.line) };
  if (code === 'blocked') return { code, address: text('address'), directive: text('directive') };
  if (code === 'link' || code === 'left') return { code, address: text('address') };
  return { code: 'not-json-rpc' };
}

/** After one of these the App is taken down. */
export const isFatal = ({ code }: AppProblem): boolean => ['no-frame', 'flood', 'left'].includes(code);

/** Apps on the official SDK probe for `eval` and work without it. So a blocked `eval` is shown only if something failed. */
export function problemsToShow(problems: AppProblem[]): AppProblem[] {
  if (problems.some(({ code }) => code === 'script-error' || code === 'silent')) return problems;
  return problems.filter((problem) => problem.code !== 'blocked' || problem.address !== 'eval');
}
