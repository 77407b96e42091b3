import { Component, type ReactNode } from 'react';
import { Button } from './button.tsx';

/** Keeps a failure in one pane from taking the page, and the unexported work, with it. */
export class Boundary extends Component<{ name: string; children: ReactNode }, { failure?: string }> {
  override state: { failure?: string } = {};

  static getDerivedStateFromError(error: unknown) {
    return { failure: String(error) };
  }

  override render() {
    if (this.state.failure === undefined) return this.props.children;
    return (
      <div className="empty" role="alert" data-failure>
        <p>The {this.props.name} stopped working. Your text is intact and can be exported.</p>
        <code>{this.state.failure}</code>
        <Button onClick={() => this.setState({ failure: undefined })}>Try again</Button>
      </div>
    );
  }
}
