import { fileURLToPath } from 'node:url';
import tailwindcss from '@tailwindcss/vite';
import react from '@vitejs/plugin-react';
import { type Plugin, runnerImport } from 'vite';
import { defineConfig } from 'vitest/config';

const resolve = { alias: { '@': fileURLToPath(new URL('src', import.meta.url)) } };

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

const relayInDevelopment: Plugin = {
  name: 'relay',
  apply: (_, { command, mode }) => command === 'serve' && mode !== 'test',
  async configureServer(vite) {
    const { module } = await runnerImport<typeof import('./src/cli/dev-relay')>('./src/cli/dev-relay.ts', {
      resolve,
    });
    const path = module.attachEndpoints(vite);
    vite.printUrls = () => console.log(`\n  MCP Lab: ${new URL(path, vite.resolvedUrls?.local[0]).href}\n`);
  },
};

// `vite build` writes the site, and `vite build --ssr` the command, with its dependencies bundled.
export default defineConfig(({ isSsrBuild }) =>
  isSsrBuild
    ? {
        resolve,
        publicDir: false,
        ssr: { noExternal: true },
        build: { outDir: 'dist/cli', target: 'node20', rolldownOptions: { input: 'src/cli/mcp-lab.ts' } },
      }
    : {
        resolve,
        base: './',
        plugins: [react(), tailwindcss(), contentSecurityPolicy, relayInDevelopment],
        server: { host: '127.0.0.1' },
        worker: { format: 'es' },
        build: {
          outDir: 'dist/web',
          target: 'es2023',
          reportCompressedSize: false,
          chunkSizeWarningLimit: 8000,
        },
        test: { include: ['src/**/*.test.ts'], testTimeout: 30_000 },
      },
);
