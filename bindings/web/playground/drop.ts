/** Reads what is dropped or opened into memory, by its path within the drop. */

export type Dropped = Map<string, Uint8Array>;

const MOST_BYTES = 2 ** 31, MOST_FILES = 100_000;
/** Of a folder, only these are read: a game's holds much else. */
const USED = /\.(gfx|efk|efkefc|efkmodel|sgc|att|json|txt|pck|pkx\d*|ecm|smd|bon|ski|stck|glb|gltf|bin|dds|tga|bmp|png|jpe?g|wav|ogg|mp3|flac)$/i;

const isWanted = (path: string): boolean => !path.includes('/') || USED.test(path);

function checkCount(count: number): void {
  if (count > MOST_FILES) throw new Error(`That is more than ${MOST_FILES} files; drop a smaller folder.`);
}

async function read(files: [string, File][]): Promise<Dropped> {
  checkCount(files.length);
  if (files.reduce((sum, [, file]) => sum + file.size, 0) > MOST_BYTES) {
    throw new Error('That is more than 2 GiB; drop gfx.pck and sfx.pck alone, or a smaller folder.');
  }
  const dropped: Dropped = new Map();
  for (const [path, file] of files) dropped.set(path, new Uint8Array(await file.arrayBuffer()));
  return dropped;
}

async function walk(entry: FileSystemEntry, found: [string, File][]): Promise<void> {
  checkCount(found.length);
  const path = entry.fullPath.slice(1);
  if (entry.isFile) {
    if (!isWanted(path)) return;
    found.push([path, await new Promise((resolve, reject) => { (entry as FileSystemFileEntry).file(resolve, reject); })]);
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  for (;;) {
    const some = await new Promise<FileSystemEntry[]>((resolve, reject) => { reader.readEntries(resolve, reject); });
    if (some.length === 0) return;
    for (const each of some) await walk(each, found);
  }
}

export function readOpened(files: Iterable<File>): Promise<Dropped> {
  const named = [...files].map((file): [string, File] => [file.webkitRelativePath || file.name, file]);
  return read(named.filter(([path]) => isWanted(path)));
}

export async function readDropped(transfer: DataTransfer): Promise<Dropped> {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (entries.length === 0) return readOpened(transfer.files);
  const found: [string, File][] = [];
  for (const entry of entries) await walk(entry, found);
  return read(found);
}
