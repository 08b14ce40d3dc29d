import type { Memory } from './memory.js';
import { ct_error, ct_result } from './native.js';

/** `stale` is a handle whose subject has ended; `disposed` is an object after its `dispose()`. */
export type ErrorCode =
  | 'invalid' | 'notFound' | 'unsupported' | 'limit' | 'full' | 'memory' | 'io'
  | 'stale' | 'disposed';

/** Every failure and warning. Its `message` reads "file:line: reason". */
export class CantripError extends Error {
  override readonly name = 'CantripError';

  constructor(
    readonly code: ErrorCode,
    readonly reason: string,
    /** Empty where no file is involved. */
    readonly file = '',
    /** From 1; 0 where there is none. */
    readonly line = 0,
  ) {
    super(file ? `${file}${line ? `:${line}` : ''}: ${reason}` : reason);
  }
}

/** A recording ran out of memory. `recording` plays up to the last step that fitted. */
export class PartialRecordingError extends CantripError {
  constructor(reason: string, readonly recording: Uint8Array<ArrayBuffer>) {
    super('memory', reason);
  }
}

const CODES: Record<number, ErrorCode | undefined> = {
  [ct_result.errorNotFound]: 'notFound',
  [ct_result.errorUnsupported]: 'unsupported',
  [ct_result.errorLimit]: 'limit',
  [ct_result.errorFull]: 'full',
  [ct_result.errorMemory]: 'memory',
  [ct_result.errorIo]: 'io',
};

/** @internal */
export function errorAt(memory: Memory, at: number): CantripError {
  return new CantripError(
    CODES[memory.int(at + ct_error.code)] ?? 'invalid',
    memory.text(at + ct_error.cause),
    memory.text(at + ct_error.file),
    memory.int(at + ct_error.line),
  );
}
