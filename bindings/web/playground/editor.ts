import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { EditorState, StateEffect, StateField } from '@codemirror/state';
import {
  Decoration, type DecorationSet, EditorView, keymap, lineNumbers, MatchDecorator, ViewPlugin, type ViewUpdate, WidgetType,
} from '@codemirror/view';
import { withText } from './page.js';

const TOKENS = ['comment', 'key', 'string', 'number'];
const tokens = new MatchDecorator({
  regexp: /(\/\/.*)|("(?:[^"\\]|\\.)*"(?=\s*:))|("(?:[^"\\]|\\.)*")|(-?\b\d[\d.e+-]*|\btrue\b|\bfalse\b)/g,
  decoration: (match) => Decoration.mark({ class: TOKENS[match.slice(1).findIndex(Boolean)] }),
});

const colouring = ViewPlugin.define((view) => ({
  marks: tokens.createDeco(view),
  update(update: ViewUpdate) { this.marks = tokens.updateDeco(update, this.marks); },
}), { decorations: (plugin) => plugin.marks });

class Reason extends WidgetType {
  constructor(private readonly text: string) { super(); }
  toDOM(): HTMLElement { return Object.assign(withText('div', this.text), { className: 'reason' }); }
}

const setFault = StateEffect.define<DecorationSet>();
const fault = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (marks, change) => change.effects.find((effect) => effect.is(setFault))?.value ?? marks.map(change.changes),
  provide: (field) => EditorView.decorations.from(field),
});

const theme = EditorView.theme({
  '&': { height: '100%', fontSize: '12px' },
  '&.cm-focused': { outline: 'none' },
  '.cm-scroller': { fontFamily: 'var(--mono)', lineHeight: '1.65' },
  '.cm-content': { padding: '10px 0', caretColor: 'var(--ember)', color: 'var(--quiet)' },
  '.cm-line': { paddingLeft: '7ch', textIndent: '-6ch' },
  '.cm-gutters': { border: 'none', background: 'var(--panel)', color: '#4d5673', paddingLeft: '6px' },
  '.comment': { color: '#6f7997', fontStyle: 'italic' },
  '.key': { color: '#9dbfff' },
  '.string': { color: '#a8d9a0' },
  '.number': { color: '#ffb673' },
  '.faulty': { background: '#ff5a5a2e' },
  '.reason': { padding: '3px 8px', borderLeft: '2px solid var(--fault)', background: '#3a1519', color: '#ffc9c9' },
}, { dark: true });

export class Editor {
  readonly #view: EditorView;

  /** In a shadow root CodeMirror adopts its styles, which the page's policy allows. */
  constructor(host: HTMLElement, private readonly onEdit: (text: string) => void) {
    const root = host.attachShadow({ mode: 'open' });
    this.#view = new EditorView({ root, parent: root });
  }

  get text(): string {
    return this.#view.state.doc.toString();
  }

  show(text: string, editable: boolean): void {
    this.#view.setState(EditorState.create({
      doc: text,
      extensions: [
        lineNumbers(), history(), keymap.of([...defaultKeymap, ...historyKeymap]), colouring, fault, theme,
        EditorView.lineWrapping, EditorState.readOnly.of(!editable),
        EditorView.contentAttributes.of({ 'aria-label': 'The file as JSON' }),
        EditorView.updateListener.of((update) => { if (update.docChanged) this.onEdit(this.text); }),
      ],
    }));
  }

  /** Line 0 marks none. */
  mark(line: number, reason = ''): void {
    const { doc } = this.#view.state, at = doc.line(Math.min(Math.max(line, 1), doc.lines));
    const marks = line === 0 ? Decoration.none : Decoration.set([
      Decoration.line({ class: 'faulty' }).range(at.from),
      Decoration.widget({ widget: new Reason(reason), block: true, side: 1 }).range(at.to),
    ], true);
    const scrolls = line > 0 && !this.#view.hasFocus;
    this.#view.dispatch({ effects: [setFault.of(marks), ...(scrolls ? [EditorView.scrollIntoView(at.from, { y: 'center' })] : [])] });
  }
}
