import { CantripError } from './error.js';

interface Files { readFile(url: URL): Promise<Uint8Array<ArrayBuffer>> }

export async function download(url: string | URL): Promise<Uint8Array<ArrayBuffer>> {
  // Node's `fetch` takes no file: URL.
  if (String(url).startsWith('file:')) {
    const hiddenFromBundlers = 'node:fs/promises';
    const files = (await import(/* @vite-ignore */ /* webpackIgnore: true */ hiddenFromBundlers)) as Files;
    return files.readFile(new URL(url));
  }
  const response = await fetch(url);
  if (!response.ok) throw new CantripError('io', `the server answered ${response.status}`, String(url));
  // A bundler's server answers with the index page for a file that it does not have.
  if (response.headers.get('Content-Type')?.startsWith('text/html')) {
    throw new CantripError('io', 'the server answered with a web page; copy the file there from the package', String(url));
  }
  return new Uint8Array(await response.arrayBuffer());
}
