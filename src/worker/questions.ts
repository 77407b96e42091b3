import { complete, hoverAt, type Project } from '../core/index.ts';

/** What the editor asks without being told to, as the user types and points. */
export const QUESTIONS = { complete, hoverAt };

export type Question = { name: keyof typeof QUESTIONS; project: Project; file: string; offset: number };
