// How each product is driven. The selectors name the first prompt, the result and the first suggestion.
import { spawn } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { freePort } from '../support/processes.mjs';

export function mcpLab(siteUrl) {
  return {
    selectors: {
      prompt: '[aria-label=Prompts] [role=option]',
      result: '[aria-label=Result] article',
      suggestion: '[aria-label=Suggestions] [role=option]',
    },
    link: (url) => `${siteUrl}#/explore?server=${encodeURIComponent(url)}`,
    // A link to a server that is new to the browser would wait for Connect.
    prepare: (page, url) =>
      page.addInitScript(
        (key) => localStorage.setItem(key, '{"version":1,"data":{"connectedAt":1}}'),
        `mcp-lab:server:${url}`,
      ),
    filter: (page) => page.getByRole('searchbox', { name: 'Filter' }),
    field: (page, name) => page.getByRole('textbox', { name }),
    get: (page) => page.getByRole('button', { name: 'Get', exact: true }),
    getsOnPick: false,
  };
}

/** `script` is the official Inspector's command. */
export async function startInspector(script) {
  const home = mkdtempSync(join(tmpdir(), 'inspector-'));
  const token = 'benchmark';
  const [port, sandboxPort, appPort] = [await freePort(), await freePort(), await freePort()];
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    HOST: '127.0.0.1',
    CLIENT_PORT: port,
    MCP_SANDBOX_PORT: sandboxPort,
    MCP_APP_ORIGIN_PORT: appPort,
    MCP_AUTO_OPEN_ENABLED: 'false',
    MCP_INSPECTOR_API_TOKEN: token,
  };
  const child = spawn(process.execPath, [script, '--web'], { detached: true, stdio: 'ignore', env });
  const origin = `http://127.0.0.1:${port}`;
  const stop = () => {
    process.kill(-Number(child.pid));
    rmSync(home, { recursive: true, force: true });
  };
  process.once('exit', stop);
  child.unref();
  await expect(() => fetch(origin)).toPass({ timeout: 60_000 });

  return {
    selectors: {
      prompt: 'main button[data-variant=listItem]',
      result: 'main',
      // Its menu for sorting is a listbox too, of two options.
      suggestion: '[role=listbox] [role=option]:only-child',
    },
    link: (url) =>
      `${origin}/?MCP_INSPECTOR_API_TOKEN=${token}&serverUrl=${encodeURIComponent(url)}&transport=http&autoConnect=${token}`,
    // Its prompts are on a tab of their own, which is opened from inside the page as soon as it can be.
    prepare: (page) =>
      page.addInitScript(() => {
        const open = () => {
          const tab =
            document.querySelector('[data-testid=connection-status][data-status=connected]') &&
            document.querySelector('header input[value=Prompts]');
          if (tab && !tab.checked) tab.click();
          if (!document.querySelector('main button[data-variant=listItem]')) requestAnimationFrame(open);
        };
        open();
      }),
    filter: (page) => page.getByPlaceholder('Search prompts...'),
    field: (page, name) => page.getByPlaceholder(`Enter ${name}...`),
    get: (page) => page.getByRole('button', { name: 'Get Prompt' }),
    getsOnPick: true,
  };
}
