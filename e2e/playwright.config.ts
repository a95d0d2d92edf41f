import { defineConfig } from '@playwright/test';
import { launchOptions } from './support/browser.mjs';

const DISABLED_FEATURES = [
  // Chromium draws these in pages of its own for each new window, which costs every test a second.
  'WebUIOmniboxPopup,WebUIOmniboxAimPopup',
  // A renderer is started ahead for each context, which closes before a second page needs it.
  'SpareRendererForSitePerProcess',
  // It would announce addresses on the local network.
  'WebRtcHideLocalIpsWithMdns',
  // The flag replaces Playwright's own, so these are repeated: they disturb navigation, or use the network.
  'AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,PaintHolding,ThirdPartyStoragePartitioning',
  'AvoidCorsURLLoaderRestartOnRedirect,HttpsUpgrades,HttpsFirstBalancedModeAutoEnable',
  'AimEnabled,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PreconnectToSearch',
];
const FLAGS = [
  `--disable-features=${DISABLED_FEATURES.join(',')}`,
  // With no graphics card, Chromium would emulate one. The page has no use for it.
  '--disable-gpu',
  '--disable-software-rasterizer',
  // A context's code cache goes with it, so writing one is wasted.
  '--v8-cache-options=none',
  // A test ends before optimised code pays for its compiling, which is half the cost of starting Python.
  '--js-flags=--liftoff-only --max-opt=1',
];
const { executablePath, args } = launchOptions();

/** `npm test` leaves these out. Each has its own `npm run test:NAME`. */
const ON_OTHER_PROGRAMS = {
  real: 'e2e/real/*.spec.ts',
  llama: 'e2e/llama/*.spec.ts',
  install: 'e2e/install.spec.ts',
  powershell: 'e2e/powershell.spec.ts',
  'firefox-webkit': 'e2e/browsers/*.spec.ts',
};

/** The specs of the command that depend most on Node. `npm test` has them too, and .ci/run repeats them on each Node. */
const COMMAND_SPECS = [
  'client-commands',
  'command',
  'company',
  'every-node',
  'files',
  'grading',
  'login',
  'scripts',
];

// Playwright sets FORCE_COLOR, and with both set, Node warns on the stderr of the command under test.
delete process.env.NO_COLOR;

export default defineConfig({
  projects: [
    { name: 'browser', testMatch: '*.spec.ts', testIgnore: Object.values(ON_OTHER_PROGRAMS) },
    ...Object.entries(ON_OTHER_PROGRAMS).map(([name, testMatch]) => ({ name, testMatch })),
    { name: 'command', testMatch: COMMAND_SPECS.map((name) => `e2e/${name}.spec.ts`) },
  ],
  outputDir: '../test-results',
  fullyParallel: true,
  forbidOnly: Boolean(process.env.CI),
  // For two cores: the third runs while another waits. More would bring the longest tests near their time limit.
  workers: 3,
  reporter: 'dot',
  // These bound a failing test. A passing one never waits for them.
  timeout: 90_000,
  expect: { timeout: 20_000 },
  use: {
    viewport: { width: 1440, height: 900 },
    launchOptions: { executablePath, args: [...args, ...FLAGS] },
    permissions: ['clipboard-read', 'clipboard-write'],
  },
});
