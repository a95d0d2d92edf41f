// Makes the README's screenshot from the built site.
import { chromium } from '@playwright/test';
import { launchOptions } from '../e2e/support/browser.mjs';
import { serveSite } from '../e2e/support/site.mjs';

const site = await serveSite();
const browser = await chromium.launch(launchOptions());
const page = await browser.newPage({ viewport: { width: 1280, height: 760 }, deviceScaleFactor: 1.5 });

await page.goto(`${site.url}#/explore?server=builtin:helpdesk&prompt=order_summary`);
await page.getByLabel(/^order_id/).fill('A-1001');
await page.getByRole('button', { name: 'Get' }).click();
await page.getByRole('article').first().waitFor();
await page.getByLabel(/^tone/).focus();
await page.getByRole('option', { name: /completion\/complete tone.*200.* ms/ }).waitFor();
await page.screenshot({ path: 'docs/screenshot.png' });

await browser.close();
await site.close();
