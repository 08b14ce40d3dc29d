import { accessSync, constants } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium, type Page } from 'playwright-core';
import { buildSite, serveSite } from '../../scripts/site.js';
import { ROOT, scratch } from '../fixtures.js';

export const SCREENSHOTS = join(ROOT, 'build-web/screenshots');

/** Only a hang should reach it: drawing without a GPU on a busy machine is very slow. */
const PATIENCE_MS = 300_000;
/** The watchdog would take slow drawing for a hang, and there may be no sound card. */
const FLAGS = ['--enable-unsafe-swiftshader', '--disable-gpu-watchdog', '--disable-audio-output', '--disable-quic'];

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

export interface Visit { page: Page; url: string; requests: string[]; logs: string[]; errors: string[] }

/** Builds and serves the page in a folder, and opens it in the Chromium on PATH or in $CHROMIUM. */
export async function visit(source: string, width: number, height: number, prepare?: () => void): Promise<Visit & { close: () => Promise<void> }> {
  const site = join(scratch, 'site');
  await buildSite(source, site);
  const executablePath = process.env.CHROMIUM ?? process.env.PATH?.split(delimiter).map((folder) => join(folder, 'chromium')).find(isProgram);
  const browser = await chromium.launch({ executablePath, args: FLAGS, timeout: PATIENCE_MS });
  const { url, server } = await serveSite(site, 0);
  const page = await browser.newPage({ viewport: { width, height } });
  const seen: Visit = { page, url, requests: [], logs: [], errors: [] };
  page.setDefaultTimeout(PATIENCE_MS);
  page.on('request', (request) => seen.requests.push(`${request.method()} ${request.url()}`));
  page.on('pageerror', (error) => seen.errors.push(error.message));
  page.on('console', (message) => {
    if (!message.location().url.endsWith('favicon.ico')) (message.type() === 'error' ? seen.errors : seen.logs).push(message.text());
  });
  if (prepare) await page.addInitScript(prepare);
  await page.goto(url);
  return { ...seen, close: async () => { await browser.close(); server.close(); } };
}
