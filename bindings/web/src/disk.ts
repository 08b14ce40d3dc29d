import { CantripError } from './error.js';

interface File { stamp: number; bytes: Uint8Array }
interface Folder { stamp: number; names: string[]; entries: Map<string, File | Folder> }

function partsOf(path: string): string[] {
  const parts: string[] = [];
  for (const part of path.split('/')) {
    if (part === '..') parts.pop();
    else if (part !== '' && part !== '.') parts.push(part);
  }
  return parts;
}

const emptyFolder = (): Folder => ({ stamp: 0, names: [], entries: new Map() });

/** A tree of files in JavaScript's memory, which the loader takes for its disk. */
export class Disk {
  private readonly root = emptyFolder();
  private changes = 0;

  write(path: string, bytes: Uint8Array): void {
    const parts = partsOf(path);
    let entry: File | Folder = this.root;
    for (const [depth, name] of parts.entries()) {
      if ('bytes' in entry) throw new CantripError('invalid', 'a file is in its way', path);
      let next: File | Folder | undefined = entry.entries.get(name);
      if (!next) {
        next = depth === parts.length - 1 ? { stamp: 0, bytes } : emptyFolder();
        entry.entries.set(name, next);
        entry.names.push(name);
        entry.stamp = ++this.changes;
      }
      entry = next;
    }
    if (!('bytes' in entry)) throw new CantripError('invalid', 'a folder has that name', path);
    entry.bytes = bytes;
    entry.stamp = ++this.changes;
  }

  find(path: string): File | Folder | undefined {
    let entry: File | Folder | undefined = this.root;
    for (const name of partsOf(path)) {
      entry = entry && 'entries' in entry ? entry.entries.get(name) : undefined;
    }
    return path === '' ? undefined : entry;
  }

  static absolute(path: string): string {
    return `/${partsOf(path).join('/')}`;
  }
}
