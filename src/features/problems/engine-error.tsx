import { Wrench, X } from 'lucide-react';
import { useMemo, useState } from 'react';
import type { Suspect } from '../../core/index.ts';
import { useAnswer } from '../../store/consulting.ts';
import { reviewFix } from '../../store/editing.ts';
import { explainError, revealSuspect, useEngineError } from '../../store/engine-error.ts';
import { useStore } from '../../store/state.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { Modal } from '../../ui/modal.tsx';
import { placeNamer } from './place-namer.ts';

const MOST_SHOWN = 40;

/** The box that takes an engine's error, and what Hotplate makes of it. */
export function EngineError() {
  const { asking, pasted } = useEngineError();
  const session = useStore((state) => state.session);
  return (
    <>
      {asking && <Question />}
      {pasted?.session === session && <Answer key={pasted.text} text={pasted.text} />}
    </>
  );
}

function Question() {
  const [text, setText] = useState('');
  const close = () => useEngineError.setState({ asking: false });
  const detail =
    'Paste an error from creating the stack, or the output of "openstack stack failures list" or "openstack stack event list".';
  return (
    <Modal wide title="Explain an engine error" detail={detail} onClose={close}>
      <textarea
        data-initial-focus
        className="field engine-text"
        aria-label="Error text"
        placeholder="ERROR: Circular Dependency Found: {…}"
        spellCheck={false}
        value={text}
        onChange={({ target }) => setText(target.value)}
      />
      <div className="modal-actions">
        <Button onClick={close}>Cancel</Button>
        <Button tone="primary" disabled={!text.trim()} onClick={() => explainError(text)}>
          Find the cause
        </Button>
      </div>
    </Modal>
  );
}

function Answer({ text }: { text: string }) {
  // The places move with each edit, so the error is read again against the project as last analysed.
  const analysed = useStore(({ analysis, work }) => (analysis ?? work).project);
  const { project, answer } = useAnswer(analysed, ['explainEngineError', text]) ?? {};
  const where = useMemo(() => placeNamer(project), [project]);
  if (!answer) return null;
  const { summary, suspects, diagnostics } = answer;
  const row = (suspect: Suspect) => (
    <li key={`${suspect.stack}:${suspect.file}:${suspect.range.start}`} data-role={suspect.role}>
      <button type="button" onClick={() => revealSuspect(suspect)}>
        <span className="engine-role">{suspect.role === 'cause' ? 'Cause' : 'Bystander'}</span>
        <span>
          {suspect.message} <span className="problem-meta">{where(suspect)}</span>
        </span>
      </button>
    </li>
  );
  return (
    <section className="engine-answer" aria-label="Engine error">
      <header>
        <p role="status">{summary}</p>
        <IconButton
          small
          icon={X}
          label="Dismiss the engine error"
          onClick={() => useEngineError.setState({ pasted: undefined })}
        />
      </header>
      <ul>
        {suspects
          .filter(({ role }) => role === 'cause')
          .slice(0, MOST_SHOWN)
          .map(row)}
      </ul>
      {diagnostics.map((diagnostic) =>
        diagnostic.fixes.slice(0, 1).map((fix) => (
          <Button
            key={diagnostic.key}
            small
            icon={Wrench}
            title={diagnostic.message}
            onClick={() => reviewFix(diagnostic, fix)}
          >
            <span className="clip">{fix.title}</span>
          </Button>
        )),
      )}
      <ul>
        {suspects
          .filter(({ role }) => role === 'bystander')
          .slice(0, MOST_SHOWN)
          .map(row)}
      </ul>
    </section>
  );
}
