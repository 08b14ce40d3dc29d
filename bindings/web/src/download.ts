import { CantripError } from './error.js';

interface Files { readFile(url: URL): Promise<Uint8Array<ArrayBuffer>> }

/** Node's `fetch` takes no file: URL. */
export async function download(url: URL): Promise<Uint8Array<ArrayBuffer>> {
  if (url.protocol === 'file:') {
    const hiddenFromBundlers = 'node:fs/promises';
    const files = (await import(/* @vite-ignore */ /* webpackIgnore: true */ hiddenFromBundlers)) as Files;
    return files.readFile(url);
  }
  const response = await fetch(url);
  if (!response.ok) throw new CantripError('io', `the server answered ${response.status}`, url.href);
  return new Uint8Array(await response.arrayBuffer());
}
