import { createStore, type StoreApi } from 'zustand';
import type { Answer, Ask, Question } from '@/mcp/session/questions';

export interface OpenQuestion {
  id: number;
  question: Question;
  answer: (answer: Answer) => void;
}

export interface Questions {
  /** Oldest first: the user answers them in turn. */
  store: StoreApi<OpenQuestion[]>;
  ask: Ask;
}

export function createQuestions(): Questions {
  const store = createStore<OpenQuestion[]>(() => []);
  let nextId = 1;
  const ask: Ask = (question, signal) =>
    new Promise((resolve) => {
      const id = nextId++;
      const answer = (given: Answer): void => {
        store.setState((open) => open.filter((other) => other.id !== id), true);
        resolve(given);
      };
      if (signal.aborted) return answer({ action: 'cancel' });
      signal.addEventListener('abort', () => answer({ action: 'cancel' }));
      store.setState((open) => [...open, { id, question, answer }], true);
    });
  return { store, ask };
}
