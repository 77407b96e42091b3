import { create } from 'zustand';

export const EXPORT_VIEWS = {
  changes: 'Changes and problems',
  syntax: 'JSON or YAML',
  single: 'One file for Horizon',
  deploy: 'Command and parameters',
  diagram: 'Diagram',
  share: 'Share link',
} as const;

export type ExportView = keyof typeof EXPORT_VIEWS;

/** The page of the export dialog that is on show, if it is open. */
export const useExportView = create<{ view?: ExportView }>(() => ({}));

export const showExport = (view: ExportView | undefined): void => useExportView.setState({ view });

export const EXPORT_COMMANDS = Object.entries(EXPORT_VIEWS).map(([view, title]) => ({
  title: `Export: ${title}`,
  run: () => showExport(view as ExportView),
}));
