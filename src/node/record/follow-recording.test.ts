import { appendFileSync, mkdtempSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { RECORDING_OFFSET_HEADER } from '@/core/command/launch-info';
import { LIMITS } from '@/core/util/limits';
import { recordingFrom } from './follow-recording';

test('of a recording over the limit, the end is sent, with its offset', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'mcp-lab-recording-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const path = join(folder, 'long.jsonl');
  writeFileSync(path, '');
  truncateSync(path, LIMITS.recordingBytes);
  appendFileSync(path, 'last');
  const response = await recordingFrom(path, 0);
  const bytes = Buffer.from(await response.arrayBuffer());
  expect(response.headers.get(RECORDING_OFFSET_HEADER)).toBe('4');
  expect([bytes.length, bytes.subarray(-4).toString()]).toEqual([32 * 2 ** 20, 'last']);
});
