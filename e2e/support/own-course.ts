// A site to which a teacher has added a course of one lesson.
import { execFile } from 'node:child_process';
import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { pathOf } from '../../test-support/paths.mjs';

export const run = promisify(execFile);
export const runScript = (name, ...args) => run(process.execPath, [pathOf(`scripts/${name}.mjs`), ...args]);
const fence = (info, body) => `\`\`\`${info}\n${body}\n\`\`\`\n\n`;

export const OWN_LESSON = [
  '---\nid: own\n---\n# Our lesson\n\n',
  fence('mermaid', 'flowchart LR\n  accTitle: The way\n  A --> B'),
  fence('sh', 'mcp-lab -- node server.js'),
  fence('ts exercise title="Six"', '2 + 3'),
  fence('ts solution', '2 * 3'),
  fence('yaml check', 'value: 6'),
].join('');

export function addOwnCourse(folder) {
  writeFileSync(join(folder, 'courses/own.md'), OWN_LESSON);
  appendFileSync(join(folder, 'courses/index.yaml'), '  - own.md\n');
  return folder;
}

export const openOwnLesson = (page) => page.locator('a[href="#/learn/own/own"]').first().click();
