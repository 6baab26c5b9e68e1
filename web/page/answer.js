// The pieces that every answer is made of, and the panel that holds one.
import { remarksOf } from './ask.js';
import { button, capitalized, el, fill } from './dom.js';
import { clearFault, pointAtFault } from './fault.js';
import { copyButton } from './saving.js';

/** @typedef {import('./ask.js').Reply} Reply */
/** @typedef {import('./dom.js').Child} Child */

const ROWS_AT_FIRST = 200;

/** @type {Record<string, string | undefined>} */
const TONES = {
  always: 'good',
  holds: 'good',
  plausible: 'good',
  sometimes: 'mixed',
  close: 'mixed',
  capped: 'mixed',
  random: 'mixed',
  never: 'bad',
  false: 'bad',
  suspicious: 'bad',
  reversed: 'bad',
  swapped: 'bad',
  crash: 'bad',
  unknown: 'bad',
};

/** @param {string} verdict */
export function badge(verdict) {
  return el('span', { class: `badge ${TONES[verdict] ?? ''}` }, verdict);
}

/**
 * A box that scrolls, by keyboard too, where what it holds is too big.
 * @param {string} label
 * @param {HTMLElement} content
 */
export function scroller(label, content) {
  return el(
    'div',
    { class: 'scroller', role: 'region', 'aria-label': label, tabindex: 0 },
    content,
  );
}

/**
 * The places of the columns, but for one of fractions that are all too long to show.
 * @param {import('./ask.js').Table} table
 */
function columnsToShow({ columns, rows }) {
  return [...columns.keys()].filter(
    (at) =>
      !rows.some((row) => row[at].isLeftOut) || rows.some((row) => row[at].text.includes('/')),
  );
}

/**
 * @param {import('./ask.js').Table} table
 * @param {string} label
 */
export function tableOf(table, label) {
  const { columns, headings, rows } = table;
  const places = columnsToShow(table);
  const numeric = columns.map((_, at) => rows.some((row) => row[at].isFigure));
  const kinds = columns.map((name, at) => {
    if (numeric[at]) return 'number';
    return /^(fraction|source)/i.test(name) && 'minor';
  });
  /** @param {import('./ask.js').Cell[]} row */
  const rowOf = (row) =>
    el(
      'tr',
      {},
      ...places.map((at) =>
        el('td', { class: kinds[at] }, row[at].isLeftOut ? 'too long to show' : row[at].text),
      ),
    );
  const body = el('tbody', {}, ...rows.slice(0, ROWS_AT_FIRST).map(rowOf));
  const head = places.map((at) =>
    el('th', { scope: 'col', class: numeric[at] && 'number' }, headings[at]),
  );
  const box = scroller(label, el('table', {}, el('thead', {}, el('tr', {}, ...head)), body));
  if (rows.length <= ROWS_AT_FIRST) return box;
  const more = button(`Show all ${rows.length.toLocaleString('en')} rows`, () => {
    for (const row of rows.slice(ROWS_AT_FIRST)) body.append(rowOf(row));
    more.remove();
    box.focus();
  });
  return el('div', {}, box, more);
}

/** @param {string[]} texts */
export function remarks(texts) {
  return (
    texts.length > 0 && el('div', { class: 'remark' }, ...texts.map((text) => el('p', {}, text)))
  );
}

/** @param {Reply[]} replies */
export function warnings(...replies) {
  const texts = replies.flatMap((reply) => remarksOf(reply, 'warning'));
  return [...new Set(texts)].map((text) => el('p', { class: 'warning' }, capitalized(text)));
}

/** @param {Reply[]} replies */
export function commandBox(...replies) {
  const lines = replies.map((reply) => reply.command).join('\n');
  return el(
    'div',
    { class: 'command' },
    el(
      'div',
      { class: 'bar' },
      el('h3', {}, 'The same answer in a terminal'),
      copyButton('Copy command', () => lines),
      copyButton('Copy link', () => location.href),
    ),
    el('pre', { tabindex: 0 }, lines),
  );
}

/** Where an answer goes. The last one stays, dimmed, until the next has come. */
export class Panel {
  /**
   * @param {string} label
   * @param {HTMLElement} form the controls at which an error may point
   * @param {import('./question.js').Question} question
   */
  constructor(label, form, question) {
    this.form = form;
    this.question = question;
    this.body = el('div', { class: 'stack' });
    this.spoken = el('p', { class: 'unseen', role: 'status' });
    this.element = el('section', { class: 'answer', 'aria-label': label }, this.spoken, this.body);
  }

  wait() {
    this.body.setAttribute('aria-busy', 'true');
  }

  /**
   * @param {string} gist what a screen reader says
   * @param {Child[]} children
   */
  show(gist, ...children) {
    clearFault(this.form);
    this.body.setAttribute('aria-busy', 'false');
    this.spoken.textContent = gist;
    fill(this.body, ...children);
  }

  /** @param {string} text */
  invite(text) {
    this.show('', el('p', { class: 'invitation' }, text));
  }

  /**
   * @param {Reply} reply
   * @param {HTMLElement | null} remedy to offer in place of pointing at a control
   */
  fail(reply, remedy = null) {
    const { error, unheard } = reply;
    const box = el('div', { class: 'error', role: 'alert' }, el('p', {}, error.text));
    this.show('', ...warnings(reply), box);
    if (remedy) return box.append(remedy);
    if (unheard) return box.append(button('Try again', () => location.reload()));
    const fault = pointAtFault(this.form, error, this.question.lastKey);
    if (fault) box.append(button(`Go to ${fault.place}`, fault.visit));
  }
}
