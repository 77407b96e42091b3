import type { Range, Splice } from '../../core/index.ts';
import { LineIndex, lineBreakNear } from '../../core/text/lines.ts';
import { type Applied, commitTyping, onChange } from '../../store/history.ts';
import { getState, useStore } from '../../store/state.ts';
import { textOf } from '../../store/work.ts';
import { monaco } from './monaco.ts';

const withLineFeeds = (text: string): string => text.replace(/\r\n?/g, '\n');

export function toMonacoRange(index: LineIndex, { start, end }: Range): monaco.Range {
  const [from, to] = [index.position(start), index.position(end)];
  return new monaco.Range(from.line, from.column, to.line, to.column);
}

/**
 * Mirrors the project's files in Monaco models. Monaco gives a model one kind of line end, so the store holds
 * the true text, and places cross between the two as lines and columns, on which both agree.
 */
export class Models {
  private readonly models = new Map<string, monaco.editor.ITextModel>();
  private readonly indexes = new Map<string, { text: string; index: LineIndex }>();
  private readonly stops: (() => void)[];
  private mirroring = false;

  /** `onEdited` tells what a command or an undo has just written. */
  constructor(private readonly onEdited: (path: string, ranges: monaco.IRange[], origin: Applied['origin']) => void) {
    this.stops = [
      onChange((applied) => this.mirror(applied)),
      useStore.subscribe(({ work: { project } }, previous) => {
        if (project === previous.work.project) return;
        for (const path of this.models.keys()) {
          if (textOf(project, path) !== textOf(previous.work.project, path)) this.reconcile(path);
        }
      }),
    ];
  }

  get(path: string): monaco.editor.ITextModel {
    const known = this.models.get(path);
    if (known) return known;
    // JSON is coloured as the YAML that it also is.
    const language = /\.(ba)?sh$/i.test(path)
      ? 'shell'
      : /\.(md|txt|rst|py|ps1|pp)$/i.test(path)
        ? 'plaintext'
        : 'yaml';
    const model = monaco.editor.createModel(withLineFeeds(this.text(path)), language);
    model.setEOL(monaco.editor.EndOfLineSequence.LF);
    model.onDidChangeContent(({ changes }) => this.mirroring || this.typed(path, changes));
    this.models.set(path, model);
    return model;
  }

  /** The index of the file's true text. */
  index(path: string): LineIndex {
    const text = this.text(path);
    const known = this.indexes.get(path);
    if (known?.text === text) return known.index;
    const index = new LineIndex(text);
    this.indexes.set(path, { text, index });
    return index;
  }

  offset(path: string, { lineNumber, column }: monaco.IPosition): number {
    return this.index(path).offset({ line: lineNumber, column });
  }

  dispose(): void {
    for (const stop of this.stops) stop();
    for (const model of this.models.values()) model.dispose();
  }

  private text(path: string): string {
    return textOf(getState().work.project, path) ?? '';
  }

  private typed(path: string, changes: readonly monaco.editor.IModelContentChange[]): void {
    const text = this.text(path);
    const splices = changes.map(({ range, text: inserted }): Splice => {
      const start = this.offset(path, monaco.Range.getStartPosition(range));
      const end = this.offset(path, monaco.Range.getEndPosition(range));
      return { range: { start, end }, insert: inserted.replace(/\r\n?|\n/g, lineBreakNear(text, start)) };
    });
    // Monaco lists changes last first; reversing keeps the order of two at one offset.
    commitTyping(
      path,
      splices.reverse().sort((a, b) => a.range.start - b.range.start),
    );
  }

  private mirror({ change, before, origin }: Applied): void {
    if (change.kind !== 'text' || origin === 'typed') return;
    const model = this.models.get(change.path);
    if (!model) return;
    const index = new LineIndex(before);
    const edits = change.splices.map(({ range, insert }) => ({ range: toMonacoRange(index, range), text: insert }));
    const written = this.quietly(() => model.applyEdits(edits, true));
    this.onEdited(
      change.path,
      written.map(({ range }) => range),
      origin,
    );
  }

  /** Catches what splices do not carry: a replaced file, or an edit that joined a lone CR to a line feed. */
  private reconcile(path: string): void {
    const model = this.get(path);
    const wanted = withLineFeeds(this.text(path));
    if (model.getValue(monaco.editor.EndOfLinePreference.LF) === wanted) return;
    this.quietly(() => model.applyEdits([{ range: model.getFullModelRange(), text: wanted }]));
  }

  private quietly<T>(edit: () => T): T {
    this.mirroring = true;
    try {
      return edit();
    } finally {
      this.mirroring = false;
    }
  }
}
