// One claim's verdict, as a card and as a forum post.
import { badge } from './answer.js';
import { el } from './dom.js';
import { copyButton } from './saving.js';

/** @typedef {Record<string, string>} Verdict a row of the table that `rollcheck claims` prints */

/** @param {Verdict} verdict */
function claimedLine({ claimed, observed }) {
  return observed ? `Observed: ${observed}.` : `Claimed: ${claimed}.`;
}

/**
 * @param {Verdict} verdict
 * @param {string} link where the reader can check it
 * @param {string} [command] that does the same
 */
export function forumPost(verdict, link, command) {
  return [
    `Claim: ${verdict.claim}`,
    verdict.source && `Source: ${verdict.source}`,
    `Verdict: ${verdict.verdict} (${verdict.version})`,
    `${claimedLine(verdict)} ${verdict.evidence}`,
    `Checked with rollcheck: ${link}`,
    command,
  ]
    .filter(Boolean)
    .join('\n');
}

/**
 * @param {Verdict} verdict
 * @param {() => string} post
 * @param {import('./dom.js').Child} action
 */
export function verdictCard(verdict, post, action) {
  return el(
    'article',
    { class: 'card verdict' },
    el('h2', {}, badge(verdict.verdict), ' ', verdict.claim),
    el('p', {}, el('b', {}, claimedLine(verdict)), ' ', verdict.evidence),
    el(
      'div',
      { class: 'bar' },
      el('small', {}, [verdict.version, verdict.source].filter(Boolean).join(' · ')),
      el('div', { class: 'bar' }, action, copyButton('Copy for a forum', post)),
    ),
  );
}
