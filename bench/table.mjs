export const count = (number) => number.toLocaleString('en');

export const time = ({ seconds }) => `${seconds.toFixed(seconds < 10 ? 2 : 1)} s`;

export const milliseconds = ({ seconds }) => `${count(Math.round(seconds * 1000))} ms`;

export const timeAndMemory = (run) => `${time(run)}, ${count(Math.round(run.megabytes))} MB`;

export const ratio = (a, b, of = 'seconds') => `${(a[of] / b[of]).toFixed(2)}×`;

export const describeSize = ({ losses, files, cases }) =>
  [losses, files, cases].map(count).join(' / ');

/** Markdown. Each row is an object whose keys are the column headings. */
export function formatTable({ title, rows, note }) {
  const headings = Object.keys(rows[0]);
  const lines = [headings, headings.map(() => '---'), ...rows.map(Object.values)];
  const table = lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n');
  return [`### ${title}`, table, note].filter(Boolean).join('\n\n');
}
