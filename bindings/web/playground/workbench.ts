import { CantripError } from 'cantrip';
import { Editor } from './editor.js';
import type { Entry, Library } from './library.js';
import { byId, choice, fileName } from './page.js';
import { clearProblems, showError } from './problems.js';

interface Draft { original: string; text: string; editable: boolean; fault: CantripError | null }

const TYPING_PAUSE_MS = 200;

/** The files of what is playing: their tabs, their edits and their errors. */
export class Workbench {
  readonly #editor = new Editor(byId('editor', HTMLElement), (text) => { this.#edited(text); });
  readonly #drafts = new Map<string, Draft>();
  #shown: { library: Library; entry: Entry; name: string; draft: Draft } | null = null;
  #pending: number | null = null;

  constructor(private readonly onApplied: () => void) {
    byId('revert', HTMLButtonElement).onclick = () => { this.#revert(); };
    byId('save', HTMLButtonElement).onclick = () => { this.#save(); };
  }

  get text(): string {
    return this.#editor.text;
  }

  /** Call it before the library that is shown is disposed. */
  forget(): void {
    this.#shown = null;
    this.#drafts.clear();
  }

  open(library: Library, entry: Entry, name = entry.name): void {
    if (this.#pending !== null) this.#apply();
    const draft = this.#drafts.get(name) ?? draftOf(library, name);
    this.#drafts.set(name, draft);
    this.#shown = { library, entry, name, draft };
    this.#editor.show(draft.text, draft.editable);
    this.#showTabs();
    if (draft.fault) this.blame(draft.fault);
  }

  /** Shows an error, and at its line if that is in the open file. */
  blame(error: unknown): void {
    showError(error);
    if (!(error instanceof CantripError) || !this.#shown) return;
    if (fileName(error.file) === fileName(this.#shown.name)) this.#editor.mark(error.line, error.reason);
  }

  #showTabs(): void {
    if (!this.#shown) return;
    const { library, entry, name } = this.#shown;
    byId('tabs', HTMLElement).replaceChildren(...library.sourcesOf(entry).map((source) =>
      choice(fileName(source).replace(/\.(effect|skill)\.json$/i, ''), source, source === name, () => {
        clearProblems();
        this.open(library, entry, source);
      })));
  }

  #edited(text: string): void {
    if (this.#shown) this.#shown.draft.text = text;
    window.clearTimeout(this.#pending ?? undefined);
    this.#pending = window.setTimeout(() => { this.#apply(); }, TYPING_PAUSE_MS);
  }

  #apply(): void {
    window.clearTimeout(this.#pending ?? undefined);
    this.#pending = null;
    if (!this.#shown) return;
    const { library, name, draft } = this.#shown;
    clearProblems();
    this.#editor.mark(0);
    try {
      library.assets.replace(name, draft.text);
      draft.fault = null;
      this.#showTabs();
      this.onApplied();
    } catch (error) {
      if (error instanceof CantripError) draft.fault = error;
      this.blame(error);
    }
  }

  #revert(): void {
    if (!this.#shown?.draft.editable) return;
    const { draft } = this.#shown;
    this.#editor.show(draft.text = draft.original, true);
    this.#apply();
  }

  #save(): void {
    if (!this.#shown?.draft.editable) return;
    const download = fileName(this.#shown.name).replace(/\.(gfx|efk|efkefc)$/i, '.effect.json').replace(/\.(sgc|att)$/i, '.skill.json');
    const href = URL.createObjectURL(new Blob([this.text], { type: 'application/json' }));
    Object.assign(document.createElement('a'), { href, download }).click();
    URL.revokeObjectURL(href);
  }
}

function draftOf(library: Library, name: string): Draft {
  try {
    const text = library.assets.json(name);
    return { original: text, text, editable: true, fault: null };
  } catch (error) {
    if (!(error instanceof CantripError)) throw error;
    const text = library.rawText(name);
    return { original: text, text, editable: false, fault: error };
  }
}
