// Runs the manual's commands as a reader would type them.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect } from '@playwright/test';
import { findChromium } from './browser.mjs';
import { pathOf } from '../../test-support/paths.mjs';
import { COMMAND } from './processes.mjs';

const PROGRAMS = { 'mcp-lab': [process.execPath, COMMAND], python: [process.env.PYTHON_2 ?? 'python3'] };

/** `…` stands for any text, and alone on a line for any lines. */
const patternOf = (output) =>
  new RegExp(
    `^${output
      .replace(/[.*+?^${}()|[\]\\]/g, '\\$&')
      .replace(/^…\n/gm, '…')
      .replaceAll('…', '[^]*')}$`,
  );

/** Fills a folder as a reader's would be: the manual's examples, and `mcp-lab` on the PATH. */
export function terminalIn(folder, files) {
  cpSync(pathOf('docs/examples'), folder, { recursive: true });
  for (const [name, text] of files) writeFileSync(join(folder, name), text);
  const bin = join(folder, 'bin');
  mkdirSync(bin);
  for (const [name, words] of Object.entries(PROGRAMS)) {
    const script = `#!/bin/sh\nexec ${words.map((word) => `"${word}"`).join(' ')} "$@"\n`;
    writeFileSync(join(bin, name), script, { mode: 0o755 });
  }
  // Bare, since the reference server has a tool that prints its environment.
  const env = {
    PATH: bin + delimiter + process.env.PATH,
    HOME: folder,
    // The benchmark's browser may be one that Playwright keeps in the real home folder.
    CHROME_PATH: findChromium(),
    npm_config_offline: 'true',
    npm_config_update_notifier: 'false',
  };

  /** Runs one command and compares what it prints. `signIn` is given the address that `login` prints. */
  return async ({ line, code, output }, signIn) => {
    const isServing = output.includes('press Ctrl+C');
    const isLogin = line.startsWith('mcp-lab login');
    const opensBrowser = isLogin || (isServing && !line.startsWith('mcp-lab class'));
    const flags = (opensBrowser ? ' --no-open' : '') + (isServing ? ' --port 0' : '');
    const child = spawn('sh', ['-c', `exec ${line.replace(/ -- |$/, `${flags}$&`)} 2>&1`], {
      cwd: folder,
      env,
    });
    const closed = once(child, 'close');
    let printed = '';
    child.stdout.setEncoding('utf8').on('data', (text) => (printed += text));
    const printing = expect.poll(() => printed, { message: line, timeout: 60_000 });
    try {
      if (isServing) return await printing.toMatch(patternOf(output));
      if (isLogin) {
        await printing.toMatch(/^http\S+\n/m);
        await signIn(/^http\S+/m.exec(printed)[0]);
      }
      const [exitCode] = await closed;
      // In a terminal, an answer that has no last line break gets one.
      expect(printed.replace(/[^\n]$/, '$&\n'), line).toMatch(patternOf(output));
      expect(exitCode, line).toBe(code);
    } finally {
      child.kill();
      await closed;
    }
  };
}
