// Usage: [PEER=script] [PYTHON_2=python] [SAMPLES=5] npm run bench [-- PATTERN]. docs/performance.md gives the method.
import { cpus } from 'node:os';
import { chromium } from '@playwright/test';
import { megabytesIn } from '../../scripts/folder-size.mjs';
import { host } from '../../test-support/servers/host.mjs';
import { scenarios } from '../servers/scenarios.mjs';
import { launchOptions } from '../support/browser.mjs';
import { pathOf } from '../../test-support/paths.mjs';
import { serveSite } from '../support/site.mjs';
import { timeDiff } from './diff.mjs';
import { timeAudit } from './audit-tools.mjs';
import { GROWTH } from './growth.mjs';
import { heapAfterWear, heapOf } from './heap.mjs';
import { fetchAndParse, installStopwatch } from './in-page.mjs';
import { mcpLab, startInspector } from './products.mjs';
import { inPage, onNativePython } from './python.mjs';
import { TERMINAL_GET } from './terminal.mjs';
import { inLongArgument, inWideForm } from './typing.mjs';
import { WORK } from './work.mjs';

const SAMPLES = Number(process.env.SAMPLES ?? 5);
const { PEER, PYTHON_2 } = process.env;
const LONGEST_TASK_MS = 100;
/** An ordinary one, then those that do most: a second era, waits, polls and an audit. */
const CHECKED_LESSONS = [
  'prompts/arguments-and-errors',
  'resources/paging-and-updates',
  'interaction/progress-and-cancellation',
  'interaction/tasks',
  'shipping/capstone',
];
const isWanted = (name) => new RegExp(process.argv[2] ?? '', 'i').test(name);
const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
const ms = (value) => (value === undefined ? '' : `${Math.round(value).toLocaleString('en')} ms`);
const row = (...cells) => console.log(`| ${cells.join(' | ')} |`);

function heading(...names) {
  console.log();
  row(...names);
  row(...names.map(() => '---'));
}

const [site, servers, browser] = await Promise.all([
  serveSite(),
  host(scenarios),
  chromium.launch(launchOptions()),
]);
const ours = mcpLab(site.url);
const peer = PEER ? await startInspector(PEER) : undefined;
const urlOf = ({ scenario, size }, times = 1) =>
  servers.urlOf(scenario) + (size ? `?${size[0]}=${size[1] * times}` : '');

/** Each sample has a new browser context, and so a cold cache. */
async function onNewPage(use) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  page.setDefaultTimeout(180_000);
  try {
    // Chromium is busy for a while after it opens a window, and that is neither product's time.
    await page.waitForTimeout(1500);
    return await use(page);
  } finally {
    await page.close();
  }
}

async function open(page, product, url) {
  await page.addInitScript(installStopwatch);
  await page.addInitScript(
    (selector) => void (window.opened = window.stopwatch.until(selector, '')),
    product.selectors.prompt,
  );
  await product.prepare(page, url);
  await page.goto(product.link(url), { waitUntil: 'commit' });
  return page.evaluate(() => window.opened);
}

const sample = (product, work, times) =>
  onNewPage(async (page) => {
    const opening = await open(page, product, urlOf(work, times));
    const time = (await work.run?.(page, product)) ?? opening;
    if (product !== ours) return { time };
    // What follows the paint, such as reading the rest and judging it, counts toward the longest task.
    await page.waitForTimeout(times ? 4000 : 1000);
    return {
      time,
      longestTask: await page.evaluate(() => window.stopwatch.longestTask),
      heap: await heapOf(page),
    };
  });

const floorOf = (work) =>
  onNewPage(async (page) => {
    await page.goto(`${site.url}icon.svg`);
    const request = { url: urlOf(work), ...work.floor };
    // The first pays for the connection and the preflight.
    await page.evaluate(fetchAndParse, request);
    return page.evaluate(fetchAndParse, request);
  });

/** The measures take turns, so that a slow spell of the machine hits all alike. */
async function collect(measures) {
  const samples = measures.map(() => []);
  for (let count = 0; count < SAMPLES; count++) {
    for (const [index, measure] of measures.entries()) if (measure) samples[index].push(await measure());
  }
  return samples;
}

const medianOf = (samples, field) => median(samples.map((each) => each[field]));
const longestOf = (samples, limit = Infinity) => {
  const longest = Math.max(...samples.map(({ longestTask }) => longestTask));
  return longest === 0 ? 'under 50 ms' : ms(longest) + (longest > limit ? ', missed' : '');
};

function compare(work, time, peerTime, floor, longestTask = '') {
  const ratio = work.target ? peerTime / time : time / floor;
  const isMet = work.target ? ratio >= work.target : ratio <= work.withinFloor;
  const target = work.target ? `${work.target}×` : `within ${work.withinFloor}×`;
  const verdict = Number.isNaN(ratio)
    ? ['', target]
    : [
        `${ratio.toFixed(1)}× ${work.target ? 'faster' : 'the floor'}`,
        `${target}, ${isMet ? 'met' : 'missed'}`,
      ];
  row(work.name, ms(time), ms(peerTime), ms(floor), ...verdict, longestTask);
}

console.log(
  `Medians of ${SAMPLES}. Chromium ${browser.version()}, Node ${process.version}, ${cpus().length} cores of ${cpus()[0].model}.`,
);

heading('Work', 'MCP Lab', 'Inspector', 'Floor', 'Ratio', 'Target', 'Longest task');
const plain = new Map();
for (const work of WORK.filter(({ name }) => isWanted(name))) {
  const [mine, theirs, floors] = await collect([
    () => sample(ours, work),
    peer && work.target && (() => sample(peer, work)),
    work.floor && (() => floorOf(work)),
  ]);
  plain.set(work, mine);
  compare(
    work,
    medianOf(mine, 'time'),
    medianOf(theirs, 'time'),
    median(floors),
    longestOf(mine, LONGEST_TASK_MS),
  );
}
if (isWanted(TERMINAL_GET.name)) {
  const url = urlOf(TERMINAL_GET);
  const times = await collect([
    () => TERMINAL_GET.ours(url),
    PEER && (() => TERMINAL_GET.peer(PEER, url)),
    () => TERMINAL_GET.floor(url),
  ]);
  compare(TERMINAL_GET, ...times.map(median));
}

heading('At ten times the size', 'Time', 'Growth', 'Heap', 'Growth', 'Longest task');
for (const [work, before] of [...plain].filter(([{ size }]) => size)) {
  const [after] = await collect([() => sample(ours, work, 10)]);
  const growth = (field) => `${(medianOf(after, field) / medianOf(before, field)).toFixed(1)}×`;
  row(
    work.name,
    ms(medianOf(after, 'time')),
    growth('time'),
    `${medianOf(after, 'heap').toFixed(0)} MB`,
    growth('heap'),
    longestOf(after, LONGEST_TASK_MS),
  );
}

heading('Other work', 'MCP Lab', 'Target');
for (const [name, file, target, subject] of [
  ['A bare page: a click, a fetch and a paint', './bare-page.mjs', 'none: the least for a Get'],
  ['A playground edit shows, from the reload starting', './playground.mjs', 'under 500 ms'],
  ...CHECKED_LESSONS.map((lesson) => [
    `A lesson’s Check: ${lesson}`,
    './check.mjs',
    'under 1,000 ms',
    lesson,
  ]),
  ['Open 300 progress reports in the roster', './roster.mjs', 'under 2,000 ms'],
  ['Grade 120 reports of ten exercises, half in Python', './grade.mjs', 'under 300,000 ms'],
  ['Audit 100 prompts', './audit.mjs', 'under 5,000 ms'],
  ['200 runs of a case that asks, on an endpoint that takes 100 ms', './ask.mjs', 'under 6,000 ms'],
  ['From a save to the fresh list, beyond the server’s own start', './watch.mjs', 'at most 300 ms'],
  ['What `mcp-lab record` adds to 1,000 round trips', './record.mjs', 'under 2,000 ms'],
  ['What `mcp-lab record` adds to 1,000 round trips over HTTP', './record-http.mjs', 'under 2,000 ms'],
].filter(([title]) => isWanted(title))) {
  const { measure } = await import(file);
  const [times] = await collect([() => measure(browser, site.url, subject)]);
  row(name, ms(median(times)), target);
}
for (const [name, every] of [
  ['Diff 1,000 tools, then 10,000: one in ten changed', 10],
  ['Diff 1,000 tools, then 10,000: all changed', 1],
].filter(([title]) => isWanted(title))) {
  const [few, many] = (await collect([1000, 10_000].map((count) => () => timeDiff(count, every)))).map(
    median,
  );
  row(name, `${ms(few)}, then ${ms(many)}: ${(many / few).toFixed(1)}×`, 'under 1,000 ms, then within 12×');
}
for (const [name, count, measure] of GROWTH.filter(([title]) => isWanted(title))) {
  const sizes = [count, count * 10];
  const [few, many] = (await collect(sizes.map((size) => () => measure(size, onNewPage, ours)))).map(median);
  row(name, `${ms(few)}, then ${ms(many)}: ${(many / few).toFixed(1)}×`, 'within 12×');
}
const CLASS = 'A class of 300 who each check every 10 s, then a kill';
if (isWanted(CLASS)) {
  const { behindMs, longestTask, peakMB, lost } = await onNewPage((await import('./class.mjs')).measure);
  row(
    CLASS,
    `at most ${ms(behindMs)} behind, a task of ${longestOf([{ longestTask }])}, ${peakMB.toFixed(0)} MB, ${lost} lost`,
    'under 1,000 ms, 200 ms and 300 MB, 0 lost',
  );
}
const WIDE_FORM = 'A keystroke in a form of 2,000 properties';
if (isWanted(WIDE_FORM)) {
  const [times] = await collect([
    () => onNewPage((page) => inWideForm(page, ours, servers.urlOf('wide-form'))),
  ]);
  row(WIDE_FORM, ms(median(times)), 'under 50 ms');
}
const LONG_ARGUMENT = 'A keystroke in an argument of 2 MB';
if (isWanted(LONG_ARGUMENT)) {
  const [pairs] = await collect([
    () => onNewPage((page) => inLongArgument(page, ours, servers.urlOf('plain'))),
  ]);
  const [time, floor] = [medianOf(pairs, 'time'), medianOf(pairs, 'floor')];
  row(
    LONG_ARGUMENT,
    `${ms(time)}, ${(time / floor).toFixed(1)}× a bare textarea's ${ms(floor)}`,
    'within 2×',
  );
}
const AUDIT_TOOLS = 'Audit 1,000 tools, then 10,000';
if (isWanted(AUDIT_TOOLS)) {
  const [few, many] = (await collect([() => timeAudit(1000), () => timeAudit(10_000)])).map(median);
  row(
    AUDIT_TOOLS,
    `${ms(few)}, then ${ms(many)}: ${(many / few).toFixed(1)}×`,
    'under 2,000 ms, then within 12×',
  );
}
for (const [name, target, ...settings] of [
  ['The default audit of 12 tools', 'under 1,000 ms', 12],
  ['Audit 100 quick tools with `--call all`', 'under 5,000 ms', 100, '--call', 'all'],
].filter(([title]) => isWanted(title))) {
  const [times] = await collect([() => timeAudit(...settings)]);
  row(name, ms(median(times)), target);
}
if (isWanted('heap')) {
  const heaps = await onNewPage(async (page) => {
    await open(page, ours, servers.urlOf('plain'));
    return heapAfterWear(page, ours);
  });
  row(
    'Heap when warm, then after each round of 1,000 Gets and 100 reconnects',
    heaps.map((heap) => `${heap.toFixed(1)} MB`).join(', '),
    'level',
  );
}

heading('Python', 'MCP Lab', 'Native', 'Ratio', 'Target');
const FIRST_ANSWER = 'From choosing Python to the first answer';
const LATER_RUN = 'Each later Run of Python';
if (isWanted(FIRST_ANSWER) || isWanted(LATER_RUN)) {
  // The first start may have to compile the SDK.
  if (PYTHON_2) await onNativePython(PYTHON_2);
  const [pages, natives] = await collect([
    () => inPage(browser, site.url, 9),
    PYTHON_2 && (() => onNativePython(PYTHON_2)),
  ]);
  const native = median(natives);
  const [first, later] = [medianOf(pages, 'first'), median(pages.flatMap((each) => each.later))];
  const judged = (ratio, words, target, isMet) =>
    native ? [`${ratio.toFixed(1)}× ${words}`, `${target}, ${isMet ? 'met' : 'missed'}`] : ['', target];
  row(
    FIRST_ANSWER,
    ms(first),
    ms(native),
    ...judged(first / native, 'native', 'within 2.5×', first <= 2.5 * native),
  );
  row(LATER_RUN, ms(later), ms(native), ...judged(native / later, 'faster', '10×', native >= 10 * later));
}
for (const [name, limit, measure] of [
  ['The download of Python', 14, () => megabytesIn(pathOf('dist/web/python'))],
  ['What Python holds after 200 Runs', 300, async () => (await inPage(browser, site.url, 200)).heldMB],
  ['The installed package, with Python', 50, () => megabytesIn(pathOf('dist'))],
].filter(([title]) => isWanted(title))) {
  const MB = await measure();
  row(name, `${MB.toFixed(1)} MB`, '', '', `under ${limit} MB, ${MB < limit ? 'met' : 'missed'}`);
}

await Promise.all([browser.close(), site.close()]);
servers.close();
