import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { startClass } from '../support/processes.mjs';
import { inProject } from './in-project.mjs';
import { reportOf } from './roster.mjs';

const LEARNERS = 300;
const EVERY_MS = 10_000;
const CLASS_MS = 45_000;
const PRINT_PEAK = `setInterval(() => console.error('Peak', process.resourceUsage().maxRSS), 200).unref()`;

/** In the page: when each learner's count of tries was first painted, and the longest task. */
function watchBoard() {
  const board = (window.board = { shown: {}, longestTask: 0 });
  new PerformanceObserver((tasks) => {
    board.longestTask = Math.max(board.longestTask, ...tasks.getEntries().map(({ duration }) => duration));
  }).observe({ type: 'longtask' });
  new MutationObserver(() => {
    const text = document.querySelector('[aria-label="Longest on one step"]')?.textContent ?? '';
    const lines = [...text.matchAll(/(Learner \d+) · [^·]+ · (\d+) tr/g)];
    requestAnimationFrame(() =>
      setTimeout(() => {
        for (const [, name, tries] of lines) board.shown[`${name} ${tries}`] ??= Date.now();
      }),
    );
  }).observe(document.body, { subtree: true, childList: true, characterData: true });
}

/** The longest time from sending a report until the teacher's page shows it, the server's peak memory, and what a kill loses. */
export const measure = (page) =>
  inProject(async ({ path }) => {
    const folder = path('reports');
    const env = { NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(PRINT_PEAK)}` };
    const { child, site, code, teacher } = await startClass(folder, undefined, { env });
    let peakMB = 0;
    child.stderr.on('data', (text) => (peakMB = /Peak (\d+)/.exec(text)?.[1] / 1000 || peakMB));
    const send = async (method, route, token, body) => {
      const init = {
        method,
        headers: { 'mcp-lab-token': token },
        body: body && JSON.stringify(body, null, 1),
      };
      const response = await fetch(`${site}class/${route}`, init);
      if (!response.ok) throw new Error(await response.text());
      return response.json();
    };
    const acknowledged = new Map();
    /** By name and tries. */
    const sentAt = new Map();

    async function learn(index) {
      const report = reportOf(index);
      const { name, learner } = report;
      const { token } = await send('POST', 'join', '', { code, name, learner });
      await sleep((EVERY_MS * index) / LEARNERS);
      // Everyone is stuck, which gives the page most to draw.
      const [work] = report.courses[0].exercises;
      Object.assign(work, { state: 'failing', missed: 'Check 0', stuckSince: new Date().toISOString() });
      for (work.tries = 1; ; work.tries++) {
        const savedAt = (work.checkedAt = new Date().toISOString());
        const next = sleep(EVERY_MS);
        sentAt.set(`${name} ${work.tries}`, Date.now());
        await send('PUT', `report?now=${Date.now()}`, token, { ...report, savedAt });
        acknowledged.set(learner, savedAt);
        await next;
      }
    }

    await page.goto(teacher);
    await page.getByText('Nobody has joined yet').waitFor();
    await page.evaluate(watchBoard);
    const everyone = Array.from({ length: LEARNERS }, (_, index) => learn(index));
    let [shown, longestTask, endedAt] = [];
    try {
      // They end only by failing, as all do after the kill.
      await Promise.race([sleep(CLASS_MS), ...everyone]);
      endedAt = Date.now();
      ({ shown, longestTask } = await page.evaluate(() => window.board));
    } finally {
      child.kill('SIGKILL');
    }
    await Promise.all([once(child, 'close'), Promise.allSettled(everyone)]);
    const kept = new Map(
      readdirSync(folder)
        .filter((name) => name.endsWith('.json'))
        .map((name) => JSON.parse(readFileSync(join(folder, name), 'utf8')))
        .map(({ learner, savedAt }) => [learner, savedAt]),
    );
    const lost = [...acknowledged].filter(([learner, savedAt]) => !(kept.get(learner) >= savedAt)).length;
    const behindMs = Math.max(...Array.from(sentAt, ([key, at]) => (shown[key] ?? endedAt) - at));
    return { behindMs, longestTask, peakMB, lost };
  });
