// Lays out the answer of `rollcheck wish`, with the versions side by side.
import { badge, commandBox, remarks, scroller, tableOf, warnings } from './answer.js';
import { recordsOf, remarksOf, tableNamed } from './ask.js';
import { el } from './dom.js';
import { copyButton } from './saving.js';

/** @typedef {Record<string, string>} Fate one row of the table of requests */

const LONGEST_FRACTION = 15;

/**
 * Each request's fate in each version.
 * @param {Fate[]} rows
 * @param {string[]} versions
 */
function fatesByRequest(rows, versions) {
  /** @type {Map<string, (Fate | undefined)[]>} */
  const requests = new Map();
  for (const row of rows) {
    const fates = requests.get(row.request) ?? versions.map(() => undefined);
    fates[versions.indexOf(row.rules)] = row;
    requests.set(row.request, fates);
  }
  return requests;
}

/** @param {Fate} fate */
function shortFraction({ fraction = '' }) {
  return fraction.includes('/') && fraction.length <= LONGEST_FRACTION ? fraction : '';
}

/** @param {Fate | undefined} fate */
function fateCell(fate) {
  if (!fate) return el('td', { class: 'minor' }, 'not read that way');
  return el(
    'td',
    {},
    el(
      'div',
      { class: 'fate' },
      badge(fate.verdict),
      fate.verdict !== 'always' && el('b', {}, fate.chance),
    ),
    el('small', { class: 'code' }, [shortFraction(fate), fate.source].filter(Boolean).join(' · ')),
  );
}

/**
 * @param {string} request
 * @param {(Fate | undefined)[]} fates
 */
function requestRow(request, fates) {
  const reasons = new Set(fates.map((fate) => fate?.reason).filter(Boolean));
  const texts =
    reasons.size > 1 ? fates.map((fate) => `${fate?.rules}: ${fate?.reason}`) : [...reasons];
  return el(
    'tr',
    {},
    el('th', { scope: 'row' }, request, ...texts.map((text) => el('small', {}, text))),
    ...fates.map(fateCell),
  );
}

/**
 * @param {string} version
 * @param {Fate | undefined} fate
 * @param {number} chance
 */
function chanceTile(version, fate, chance) {
  const bar = el('div');
  bar.style.width = `${100 * chance}%`;
  return el(
    'div',
    { class: 'tile' },
    el('span', {}, `All of it, in ${version}`),
    el(
      'div',
      {},
      el('strong', {}, fate?.chance || 'no odds'),
      ' ',
      fate && el('small', { class: 'code' }, shortFraction(fate)),
    ),
    el('div', { class: 'meter' }, bar),
  );
}

/**
 * @param {import('./answer.js').Panel} panel
 * @param {import('./ask.js').Reply} reply
 */
export function showWish(panel, reply) {
  const [requestTable, outcomes] = ['requests', 'outcomes'].map((name) => tableNamed(reply, name));
  if (!requestTable || !outcomes) return;
  const [headline] = remarksOf(reply, 'headline');
  const [wish] = remarksOf(reply, 'code');
  const versions = outcomes.columns.slice(0, -1);
  const rows = recordsOf(reply, 'requests');
  const requests = fatesByRequest(rows, versions);
  /** @param {Fate | undefined} fate */
  const chanceOf = (fate) =>
    (fate &&
      requestTable.rows[rows.indexOf(fate)][requestTable.columns.indexOf('chance')].number) ??
    0;
  const everything = requests.get('everything') ?? [];
  requests.delete('everything');
  const notes = remarksOf(reply, 'advice');
  const head = ['Request', ...versions].map((name) => el('th', { scope: 'col' }, name));
  panel.show(
    headline,
    el(
      'div',
      { class: 'wish' },
      el('code', {}, wish),
      copyButton('Copy wish', () => wish, { class: 'primary' }),
    ),
    el('p', { class: 'headline' }, headline),
    ...warnings(reply),
    el(
      'div',
      { class: 'tiles' },
      ...versions.map((version, at) =>
        chanceTile(version, everything[at], chanceOf(everything[at])),
      ),
    ),
    scroller(
      'The fate of each request',
      el(
        'table',
        { class: 'fates' },
        el('thead', {}, el('tr', {}, ...head)),
        el('tbody', {}, ...[...requests].map(([request, fates]) => requestRow(request, fates))),
      ),
    ),
    tableOf(outcomes, 'The likeliest outcomes'),
    notes.length > 0 && el('ul', { class: 'notes' }, ...notes.map((note) => el('li', {}, note))),
    remarks(remarksOf(reply, 'note')),
    commandBox(reply),
  );
}
