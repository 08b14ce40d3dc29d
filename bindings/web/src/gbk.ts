import type { Memory } from './memory.js';

const FIRST_LEAD = 0x81, FIRST_TRAIL = 0x40, LAST_BYTE = 0xfe, NEW_LINE = 10;

/** Decoders fill GBK's gaps with private characters, where a native build has none. */
const isCharacter = (text: string): boolean => /^[\u0080-\ud7ff\uf900-\ufffc]$/.test(text) && text !== '€';

function decoder(): TextDecoder | null {
  try {
    return new TextDecoder('gbk');
  } catch {
    return null; // a Node without its encodings: GBK text is then reported as unreadable
  }
}

/** For each pair of bytes its character or 0; and the sorted values of character << 16 | pair. */
export function writeGbkTables(memory: Memory, forwardAt: number, backwardAt: number): void {
  const pairs: number[] = [];
  for (let lead = FIRST_LEAD; lead <= LAST_BYTE; lead++) {
    for (let trail = FIRST_TRAIL; trail <= LAST_BYTE; trail++) pairs.push(lead << 8 | trail);
  }
  const lines = decoder()?.decode(Uint8Array.from(pairs.flatMap((pair) => [pair >> 8, pair & 255, NEW_LINE]))).split('\n');
  if (lines?.length !== pairs.length + 1) return;
  const forward = new Uint16Array(memory.bytes.buffer, forwardAt, pairs.length);
  const backward = new Uint32Array(memory.bytes.buffer, backwardAt, pairs.length);
  for (const [index, pair] of pairs.entries()) {
    if (!isCharacter(lines[index])) continue;
    forward[index] = lines[index].charCodeAt(0);
    backward[index] = forward[index] << 16 | pair;
  }
  backward.sort();
}
