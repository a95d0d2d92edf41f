import type { JsonObject } from '@/lib/json';

/** Texts that could each replace the stretch from `start` to `end`, in the order to show them. */
export interface EditorSuggestions {
  start: number;
  end: number;
  items: { label: string; text: string }[];
}

export interface EditorProps {
  label: string;
  language: 'json';
  value: string;
  onChange: (value: string) => void;
  /** Ctrl/Cmd+Enter. */
  onSubmit?: () => void;
  /** Validates and completes JSON. */
  schema?: JsonObject;
  suggest?: (text: string, offset: number, signal: AbortSignal) => Promise<EditorSuggestions | undefined>;
}
