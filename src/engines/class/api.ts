// What passes between a class's pages and `mcp-lab class`. Bodies are JSON, sent as application/json.
// A learner's or the teacher's token goes in TOKEN_HEADER. Times are milliseconds by the server's clock.
import { z } from 'zod';
import type { CourseFiles } from '@/engines/course/course';
import { LONGEST_NAME } from './report-file';

/** Relative to the page, since a proxy may serve it under any path. */
export const CLASS_PATHS = {
  /** GET, with no token: `ClassInfo`. A host that is no class answers with anything else. */
  info: 'class/info',
  /** POST `Joining`: `Joined`. With the token of an earlier join, it only changes that learner's name. */
  join: 'class/join',
  /** GET: `OwnState`. */
  me: 'class/me',
  /** PUT the text of a report file, with `?now=` by the sender's clock: `Receipt`, once it is on disk. */
  report: 'class/report',
  /** PUT `HelpChange`: `OwnState`. */
  help: 'class/help',
  /** POST a chat completion, as to MODEL_PATH. Only for a learner. */
  model: 'class/model/chat/completions',
  /** GET `?cursor=`: `Board`. With a cursor, it waits up to 20 s for a change. So ask again at once. */
  board: 'class/teacher/board',
  /** PATCH `SettingsChange`: 204. */
  settings: 'class/teacher/settings',
  /** PATCH `MemberChange`: 204. */
  member: 'class/teacher/member',
  /** GET: `FullCourse`, or 404 with no --course. The site lists the learners' copy, as it does any course. */
  course: 'class/teacher/course',
} as const;

export const JOIN_PARAMETER = 'join';
export const TEACHER_PARAMETER = 'teacher';

/** `site` ends in a slash. */
export const learnersAddress = (site: string, code: string): string =>
  `${site}#/learn?${JOIN_PARAMETER}=${code}`;
export const teacherAddress = (site: string, token: string): string =>
  `${site}#/learn?page=class&${TEACHER_PARAMETER}=${token}`;

/** The status of each refusal. Only `too-fast`, which has Retry-After, and `not-saved` are worth a retry. */
export const REFUSALS = {
  'bad-request': 400,
  /** The token is of another class, or the teacher has removed the learner. */
  'unknown-token': 401,
  'budget-spent': 402,
  'wrong-code': 403,
  'joining-closed': 403,
  'class-full': 403,
  'foreign-page': 403,
  'not-found': 404,
  'too-large': 413,
  'too-fast': 429,
  'not-saved': 503,
} as const;
export type RefusalCode = keyof typeof REFUSALS;

/** The form of a model API's errors too. `message` has the cause and the next step, and is meant to be shown. */
export interface RefusalBody {
  error: { code: RefusalCode; message: string };
}

export const LONGEST_HELP_MESSAGE = 500;
const learner = z.string().regex(/^[0-9a-f]{32}$/);
const tokens = z.int().min(0);

export const joiningSchema = z.object({
  /** Case, spaces and hyphens do not matter. */
  code: z.string(),
  name: z.string().trim().min(1).max(LONGEST_NAME),
  /** The id in this browser's reports. If it is missing or another learner has it, the server gives a new one. */
  learner: learner.optional(),
});
/** The lesson that is open, by the ids that a report has. */
export const openLessonSchema = z.object({ course: z.string(), lesson: z.string() });
export const helpChangeSchema = z.object({
  isAsking: z.boolean(),
  message: z.string().max(LONGEST_HELP_MESSAGE).optional(),
  at: openLessonSchema.optional(),
});
export const settingsChangeSchema = z.strictObject({
  /** Whether new learners may join. */
  isOpen: z.boolean().optional(),
  learnerBudget: tokens.optional(),
  classBudget: tokens.optional(),
});
export const memberChangeSchema = z.strictObject({
  learner,
  /** Ends their request for help. */
  isHelped: z.literal(true).optional(),
  /** Their own budget, or null for that of every learner. */
  budget: tokens.nullable().optional(),
  /** Their token stops working. Their report stays. */
  isRemoved: z.literal(true).optional(),
});
export type Joining = z.infer<typeof joiningSchema>;
export type OpenLesson = z.infer<typeof openLessonSchema>;
export type HelpChange = z.infer<typeof helpChangeSchema>;
export type SettingsChange = z.infer<typeof settingsChangeSchema>;
export type MemberChange = z.infer<typeof memberChangeSchema>;

export interface ClassInfo {
  format: 'mcp-lab-class';
  /** The same after a restart, and different for each folder. */
  id: string;
  course?: { id: string; title: string };
}

export interface Member {
  /** As in the reports that the server keeps for them, whatever id those came with. */
  learner: string;
  name: string;
  joinedAt: number;
  help?: { since: number; message?: string; at?: OpenLesson };
  /** Tokens of the model, with those set aside for answers under way. */
  spent: number;
  /** Only where the teacher gave them their own. */
  budget?: number;
  isRemoved?: boolean;
  /** Add it to a time in their report to get the server's. */
  clockOffset?: number;
}

export interface OwnState extends Member {
  budget: number;
  /** The same after a restart, and fit for `LaunchModels`. */
  models?: { origin: string; names: string[]; id: string };
}

export interface Joined extends OwnState {
  token: string;
}

export interface Receipt {
  /** Of the report that the server now has: a later one than was sent, if it had one. */
  savedAt: string;
}

export interface Settings {
  isOpen: boolean;
  learnerBudget: number;
  classBudget: number;
}

/** A file of the class's folder, also one that the teacher put there. `text` is for `readReport`. */
export type BoardFile = { file: string; changedAt: number } & (
  | { text: string; problem?: undefined }
  | { text?: undefined; problem: string }
);

export interface Board {
  cursor: string;
  /** Forget all earlier files and members: there was no cursor, or the server has restarted. */
  isReset: boolean;
  /** The changes did not fit in one answer. The next request gets more at once. */
  hasMore: boolean;
  /** These three have only what changed since the cursor. */
  files: BoardFile[];
  removedFiles: string[];
  members: Member[];
  now: number;
  joinCode: string;
  learnersAddress: string;
  settings: Settings;
  /** By the whole class. */
  spent: number;
  modelNames?: string[];
}

/** The teacher's copy, with solutions and hidden steps, for `readCourse(files, name)`. */
export interface FullCourse {
  name: string;
  files: CourseFiles;
}
