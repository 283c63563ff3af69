import { PACE } from './pace.js';

/** Shares one answer, good or bad, among all who ask the same thing at about the same time. */
export function recentAnswers<T>(): (question: unknown[], ask: () => Promise<T>) => Promise<T> {
  const answers = new Map<string, Promise<T>>();
  return (question, ask) => {
    const key = JSON.stringify(question);
    const known = answers.get(key);
    if (known) return known;
    const answer = ask().finally(() => setTimeout(() => answers.delete(key), PACE.reuse).unref());
    answers.set(key, answer);
    return answer;
  };
}
