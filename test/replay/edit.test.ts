import { expect, test } from 'vitest';
import { editFor } from '../../plugin/replay/edit.js';
import { workspace } from '../support/workspace.js';

function edited(content, replace, substitute) {
  const repo = { root: workspace({ 'a.txt': content }).root, files: [] };
  const edit = editFor({ file: 'a.txt', replace, with: substitute }, repo);
  return edit.broken ?? edit.detail;
}

test.each([
  ['UTF-8', (text) => Buffer.from(text)],
  ['CRLF with a byte order mark', (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`)],
  ['UTF-16', (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le')],
  ['bytes that are no text', (text) => Buffer.concat([Buffer.of(0xe9), Buffer.from(text)])],
])('a break changes only its anchor in %s', (_, saved) => {
  expect(edited(saved('a\ncafé (1)\nb\n'), '\ncafé (1)\nb', '\n$&\nthé')).toEqual(
    saved('a\n$&\nthé\n'),
  );
});

test('a break may delete its anchor', () => {
  expect(edited('a b', ' b', '').toString()).toBe('a');
});

test('occurrences that overlap are two', () => {
  expect(edited('a === b', '==', '!=')).toBe('the text to replace is 2 times in a.txt');
});
