// What goes into the report that is sent next, given the one that was sent before.
import { isSecret } from '@/core/secrets/outgoing';
import { joinSecrets, type KnownSecrets, type Secret } from '@/core/secrets/secrets';
import { readReport, type Report, writeReport } from '@/engines/class/report-file';

export interface Queued {
  text: string;
  savedAt: string;
  /**
   * The secrets that were replaced in it. Only the tab where one was entered knows it, and the next report may be
   * written by another. Each is in the learner's stored code already, and is forgotten here once it has left that.
   */
  secrets: Secret[];
}

/** `loaded` has the ids of the courses that `report` could look at. Work in any other stays as it was last sent. */
export function nextReport(report: Report, loaded: string[], known: KnownSecrets, earlier?: Queued): Queued {
  const sent = earlier && readReport(earlier.text).report;
  const carried = sent?.courses.filter(({ id }) => !loaded.includes(id)) ?? [];
  // The server keeps the later of two, and an imported workspace may have put the learner's last time back.
  const at = Math.max(Date.parse(report.savedAt), earlier ? Date.parse(earlier.savedAt) + 1 : 0);
  const savedAt = new Date(at).toISOString();
  const secrets = joinSecrets(known, earlier?.secrets ?? []);
  const outgoing = writeReport({ ...report, savedAt, courses: [...report.courses, ...carried] }, secrets);
  const replaced = new Set(outgoing.places.filter(isSecret).map(({ name }) => name));
  // Work that was copied from the last report was not searched again, and may still hold any earlier secret.
  const isStillUsed = ({ name, value }: Secret): boolean =>
    replaced.has(name) || (carried.length > 0 && !!earlier?.secrets.some((one) => one.value === value));
  return { text: outgoing.write(), savedAt, secrets: secrets.filter(isStillUsed) };
}
