// Gives a table as wikitext, Markdown or CSV, and a plot as SVG or PNG.
import { Asker } from './ask.js';
import { button, el, fill } from './dom.js';
import { copyButton, saveText, saveUrl } from './saving.js';

const TEXTS = [
  ['Wikitext', 'wiki', 'odds.wiki'],
  ['Markdown', 'markdown', 'odds.md'],
  ['CSV', 'csv', 'odds.csv'],
];

/**
 * @param {import('./ask.js').Reply} reply
 * @param {string} format svg or png
 */
export function pictureUrl(reply, format) {
  return `data:image/${format === 'svg' ? 'svg+xml' : format};base64,${reply.picture}`;
}

/**
 * @param {string[]} table the words that ask for it, but for the format
 * @param {string[] | null} plot likewise
 * @param {AbortSignal} closed
 */
export function exportBar(table, plot, closed) {
  const asker = new Asker(closed);
  const result = el('div', { class: 'stack' });

  /** @type {(words: string[], format: string, use: (reply: import('./ask.js').Reply) => void) => Promise<void>} */
  const fetchAs = async (words, format, use) => {
    const reply = await asker.ask([...words, `--format=${format}`]);
    if (reply?.ok) use(reply);
    else if (reply) fill(result, el('p', { class: 'error', role: 'alert' }, reply.error.text));
  };

  const texts = TEXTS.map(([label, format, file]) =>
    button(label, () =>
      fetchAs(table, format, ({ output }) =>
        fill(
          result,
          el(
            'pre',
            { class: 'export', tabindex: 0, role: 'region', 'aria-label': `The table as ${label}` },
            output,
          ),
          el(
            'div',
            { class: 'bar' },
            copyButton(`Copy ${label}`, () => output, { class: 'primary' }),
            button(`Save ${file}`, () => saveText(file, output)),
          ),
        ),
      ),
    ),
  );
  const pictures = ['svg', 'png'].map(
    (format) =>
      plot &&
      button(format.toUpperCase(), () =>
        fetchAs(plot, format, (reply) => saveUrl(`plot.${format}`, pictureUrl(reply, format))),
      ),
  );
  return el(
    'div',
    { class: 'stack' },
    el('div', { class: 'bar' }, el('h3', {}, 'Take it as'), ...texts, ...pictures),
    result,
  );
}
