import { readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import tailwindcss from '@tailwindcss/vite';
import react from '@vitejs/plugin-react';
import { build, parseAst, type Plugin, type Rolldown, runnerImport } from 'vite';
import { defineConfig } from 'vitest/config';
import { firstLoad } from './scripts/first-load-plugin.ts';
import { notePackages, writeLicenses } from './scripts/license-plugin.ts';
import { pythonFiles, pythonLicenses, pythonManifest, pythonNames } from './scripts/python/plugin.ts';

const pathOf = (relative: string): string => fileURLToPath(new URL(relative, import.meta.url));
const resolve = {
  alias: {
    '@': pathOf('src'),
    // Its build for browsers needs a document, and Markdown is parsed in a worker.
    'decode-named-character-reference': pathOf('node_modules/decode-named-character-reference/index.js'),
  },
};

/** So that importing core/mcp loads only the files whose exports are used. */
const treeshake = { moduleSideEffects: [{ test: /src[\\/]core[\\/]mcp[\\/]/, sideEffects: false }] };

const POLICY = [
  "default-src 'self'",
  "script-src 'self'",
  "style-src 'self' 'unsafe-inline'",
  "connect-src 'self' http: https:",
  "img-src 'self' blob: data:",
  "media-src 'self' blob: data:",
  "font-src 'self' data:",
  "object-src 'none'",
  "base-uri 'none'",
].join('; ');

/** In the page itself, so that it holds on any static host. Vite's development server needs inline scripts. */
const contentSecurityPolicy: Plugin = {
  name: 'content-security-policy',
  apply: 'build',
  transformIndexHtml: () => [
    { tag: 'meta', attrs: { 'http-equiv': 'Content-Security-Policy', content: POLICY } },
  ],
};

const MADE_AT_LOAD = ['CallExpression', 'ClassExpression', 'NewExpression', 'ObjectExpression'];

/**
 * The SDK builds a schema for every message of the protocol as it loads, and a bundler cannot tell that this
 * has no other effect. Marked as pure, those that the page never uses are left out.
 */
const pureSdk: Plugin = {
  name: 'pure-sdk',
  apply: 'build',
  transform: {
    filter: { id: /@modelcontextprotocol\/(client|core)\/dist\// },
    handler: (code) => ({
      code: parseAst(code)
        .body.flatMap((statement) => (statement.type === 'VariableDeclaration' ? statement.declarations : []))
        .flatMap(({ init }) => (init && MADE_AT_LOAD.includes(init.type) ? [init] : []))
        .reduceRight(
          (text, { start, end }) =>
            `${text.slice(0, start)}/* @__PURE__ */ (() => (${text.slice(start, end)}))()${text.slice(end)}`,
          code,
        ),
      map: null,
    }),
  },
};

const BRIDGE_COPY = '?bridge';

/**
 * A module lies whole in one chunk, so whatever the Apps bridge uses of the SDK and zod would join the first
 * load. It gets a copy of its own, which loads with it.
 */
const bridgeCopy: Plugin = {
  name: 'bridge-copy',
  apply: 'build',
  enforce: 'pre',
  resolveId: {
    filter: { id: /^(@modelcontextprotocol\/|zod\b|\..*\.m?js$)/ },
    async handler(name, importer = '') {
      if (
        !importer.endsWith(BRIDGE_COPY) &&
        !/\/(@modelcontextprotocol\/ext-apps|src\/core\/apps)\//.test(importer)
      )
        return null;
      const found = await this.resolve(name, importer);
      return found && { ...found, id: found.id + BRIDGE_COPY };
    },
  },
};

/** The editor checks code against a worker's globals, so the 2 MB that describe a document are never read. */
const withoutDomTypings: Plugin = {
  name: 'without-dom-typings',
  transform: {
    filter: { id: /monaco-editor\/.*\/typescript\/lib\/lib\.js$/ },
    handler: (code) => ({
      code: parseAst(code)
        .body.map(({ start, end }) => code.slice(start, end))
        .filter((statement) => !/^libFileMap\["lib\.(dom|scripthost)\./.test(statement))
        .join('\n'),
      map: null,
    }),
  },
};

/** Mermaid can also draw in letters for a terminal, with a file for each kind of diagram. The page asks only for SVG. */
const withoutTextDiagrams: Plugin = {
  name: 'without-text-diagrams',
  apply: 'build',
  transform: {
    filter: { id: /\/node_modules\/@?mermaid/, code: /import\("[./]+ascii/ },
    handler: (code) => ({
      code: code.replace(
        /import\("[./]+ascii[^"]*"\)/g,
        'Promise.reject(new Error("Only SVG is built in."))',
      ),
      map: null,
    }),
  },
};

/** An icon's names become classes that nothing uses, and only development asks for the random key of each line. */
const withoutIconNames: Plugin = {
  name: 'without-icon-names',
  apply: 'build',
  transform: {
    filter: { id: /\/lucide-react\/.*\/icons\// },
    handler: (code) => ({
      code: code.replace(/,\s*key: "\w+"|^ {2}(name: "[\w-]+",|aliases: \[.*\])$/gm, ''),
      map: null,
    }),
  },
};

const relayInDevelopment: Plugin = {
  name: 'relay',
  apply: (_, { command, mode }) => command === 'serve' && mode !== 'test',
  async configureServer(vite) {
    const { module } = await runnerImport<typeof import('./src/node/serve/dev-relay')>(
      './src/node/serve/dev-relay.ts',
      {
        resolve,
      },
    );
    const path = module.attachEndpoints(vite);
    vite.printUrls = () => console.log(`\n  MCP Lab: ${new URL(path, vite.resolvedUrls?.local[0]).href}\n`);
  },
};

const courseContents: Plugin = {
  name: 'course-contents',
  apply: 'build',
  async generateBundle() {
    const { module } = await runnerImport<typeof import('./src/node/course/write-contents')>(
      './src/node/course/write-contents.ts',
      { resolve },
    );
    this.emitFile({
      type: 'asset',
      fileName: 'courses/contents.json',
      source: module.contentsOf(pathOf('public/courses')),
    });
  },
};

/** A module whose default export is worked out at build time. */
function virtualModule(name: string, make: () => unknown): Plugin {
  const id = `\0${name}`;
  return {
    name,
    resolveId: { filter: { id: new RegExp(`^${name}$`) }, handler: () => id },
    load: {
      filter: { id: new RegExp(`${name}$`) },
      handler: async () => `export default ${JSON.stringify(await make())}`,
    },
  };
}

/** A module and all that it imports, as one classic script. */
async function bundleAlone(entry: string, { keepNames = false } = {}): Promise<string> {
  const built = await build({
    configFile: false,
    logLevel: 'warn',
    publicDir: false,
    resolve,
    plugins: [notePackages],
    build: {
      write: false,
      target: 'es2023',
      rolldownOptions: {
        input: pathOf(entry),
        treeshake,
        // Vite's helper for import() reads it only to preload other files, and there are none.
        transform: { define: { 'import.meta': '{}' } },
        output: { format: 'iife', keepNames },
        checks: { bundlerTimings: false },
      },
    },
  });
  if (!('output' in built)) throw new Error(`${entry} did not build to one script.`);
  return built.output[0].code;
}

/** The sandbox can load nothing itself, so its runtime travels to it as text. Learners see the names of its classes. */
const sandboxRuntime = virtualModule('virtual:sandbox-runtime', () =>
  bundleAlone('src/engines/sandbox/runtime/main.ts', { keepNames: true }),
);

const pythonFilesFor = (reader: Parameters<typeof pythonManifest>[0]): Plugin =>
  virtualModule('virtual:python-files', () => pythonManifest(reader));

const pythonWorker = virtualModule('virtual:python-worker', () =>
  bundleAlone('src/engines/sandbox/python/worker/main.ts'),
);

/** Beside index.html, since a worker serves only its own folder. scripts/list-offline-files.mjs completes it. */
const serviceWorker: Plugin = {
  name: 'service-worker',
  apply: 'build',
  async generateBundle() {
    const source = await bundleAlone('src/web/features/learn/offline/worker/service-worker.ts');
    this.emitFile({ type: 'asset', fileName: 'service-worker.js', source });
  },
};

const TYPED_PACKAGES = {
  '@modelcontextprotocol/server': /^dist\/(ext\/tasks\/)?[^/]+\.d\.mts$/,
  '@modelcontextprotocol/client': /^dist\/[^/]+\.d\.mts$/,
  '@modelcontextprotocol/core': /^dist\/(ext\/tasks\/)?[^/]+\.d\.mts$/,
  '@types/sql.js': /^index\.d\.ts$/,
  zod: /^(v4\/((classic|core|locales)\/)?)?[^/]+\.d\.ts$/,
};

const sdkTypings = virtualModule('virtual:sdk-typings', () => {
  const paths = Object.entries(TYPED_PACKAGES).flatMap(([name, wanted]) =>
    readdirSync(pathOf(`node_modules/${name}`), { recursive: true, encoding: 'utf8' })
      .map((file) => file.replaceAll('\\', '/'))
      .filter((file) => wanted.test(file))
      .map((file) => `${name}/${file}`),
  );
  return Object.fromEntries(
    paths.map((path) => [path, readFileSync(pathOf(`node_modules/${path}`), 'utf8')]),
  );
});

/**
 * A group takes the modules that it names and all that they import, unless an earlier group has them. Left to
 * itself, the bundler splits what the explorer needs after the first load into 90 files.
 */
const CHUNK_GROUPS: Rolldown.CodeSplittingGroup[] = [
  { name: 'index', tags: ['$initial'] },
  { name: 'render', test: /[\\/]app[\\/]render\.tsx$/ },
  { name: 'icons', test: /[\\/]lucide-react[\\/]/ },
  {
    name: 'workbench',
    test: /[\\/](connect-failure|item-form|item-view|overview|result-panel|save-buttons|wire-panel)\.tsx$/,
  },
];

/** These leave state in their modules: the page's stores, and the sandbox's interpreters. */
const ISOLATED_TESTS = ['src/web/**/*.test.ts', 'src/node/course/**/*.test.ts'];
/** The rest stub no globals, so the files can share one load of the SDK. */
const SHARED_TESTS = ['src/**/*.test.ts', 'e2e/{,in-process/}*.test.ts'];

// `vite build` writes the site, and `vite build --ssr` the command, with its dependencies bundled.
export default defineConfig(({ isSsrBuild, mode }) =>
  isSsrBuild
    ? {
        resolve,
        publicDir: false,
        plugins: [pythonFilesFor('command'), sandboxRuntime, pythonWorker, writeLicenses()],
        ssr: { noExternal: true },
        build: {
          outDir: 'dist/cli',
          ssrEmitAssets: true,
          target: 'node20', // Every chunk lies beside the entry, so that each finds dist/web in the same place.
          assetsDir: '',
          rolldownOptions: { input: 'src/node/mcp-lab.ts', treeshake },
        },
      }
    : {
        resolve,
        base: './',
        plugins: [
          react(),
          tailwindcss(),
          contentSecurityPolicy,
          courseContents,
          firstLoad(),
          pureSdk,
          bridgeCopy,
          pythonFiles,
          pythonFilesFor(mode === 'test' ? 'test' : 'page'),
          relayInDevelopment,
          sandboxRuntime,
          pythonWorker,
          sdkTypings,
          serviceWorker,
          virtualModule('virtual:python-names', pythonNames),
          withoutIconNames,
          withoutTextDiagrams,
          writeLicenses([pathOf('node_modules/tailwindcss')], pythonLicenses),
        ],
        server: { host: '127.0.0.1' },
        worker: {
          format: 'es',
          rolldownOptions: { treeshake },
          plugins: () => [withoutDomTypings, notePackages],
        },
        build: {
          outDir: 'dist/web',
          target: 'es2023',
          reportCompressedSize: false,
          modulePreload: {
            polyfill: false,
            // The names of all that each part needs would add 4 kB to the first load. The browser finds them itself.
            resolveDependencies: (_, files, { hostId, hostType }) =>
              hostType === 'js' && /^assets\/(index|render)-/.test(hostId) ? [] : files,
          },
          chunkSizeWarningLimit: 8000,
          rolldownOptions: {
            treeshake,
            output: { codeSplitting: { groups: CHUNK_GROUPS } },
            // Such an import still keeps its module out of the first load.
            checks: { ineffectiveDynamicImport: false, bundlerTimings: false },
          },
        },
        test: {
          // Some tests wait for a time-out, and leave their core free.
          maxWorkers: '150%',
          // V8 does this by itself once a process has compiled many patterns, and long inputs then need more stack.
          execArgv: ['--no-regexp-optimization'],
          projects: [
            {
              extends: true,
              test: { name: 'shared', include: SHARED_TESTS, exclude: ISOLATED_TESTS, isolate: false },
            },
            { extends: true, test: { name: 'isolated', include: ISOLATED_TESTS } },
          ],
          testTimeout: 30_000 + 2000 * Number(process.env.FUZZ_SECONDS ?? 0),
        },
      },
);
