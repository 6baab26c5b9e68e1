// Shows the view that the URL names, and again whenever the user goes to another URL.
import { ask } from './ask.js';
import { claimsView } from './claims-view.js';
import { capitalized, el, fill } from './dom.js';
import { namesView } from './names-view.js';
import { oddsView } from './odds-view.js';
import { Question, linkTo } from './question.js';
import { wishView } from './wish-view.js';

const VIEWS = new Map([
  ['wish', wishView],
  ['odds', oddsView],
  ['claims', claimsView],
  ['names', namesView],
]);

const main = /** @type {HTMLElement} */ (document.querySelector('main'));
const links = [...document.querySelectorAll('nav a')];

/** @type {{question: Question, closing: AbortController} | null} */
let shown = null;

/** @param {string} view */
function linkOf(view) {
  return links[[...VIEWS.keys()].indexOf(view)];
}

/** @param {import('./descriptors.js').Forms} forms */
function show(forms) {
  if (shown) {
    // Coming back to a view finds it as it was left.
    const { view, values } = shown.question;
    linkOf(view).setAttribute('href', linkTo(view, values));
    linkOf(view).removeAttribute('aria-current');
    shown.closing.abort();
  }
  const question = new Question(location.hash);
  const build = VIEWS.get(question.view) ?? wishView;
  if (build === wishView) question.view = 'wish';
  shown = { question, closing: new AbortController() };
  document.title = `${capitalized(question.view)} · rollcheck`;
  linkOf(question.view).setAttribute('aria-current', 'page');
  const hadFocus = main.contains(document.activeElement);
  fill(main, ...build({ forms, question, closed: shown.closing.signal }));
  if (hadFocus) main.focus();
}

const reply = await ask(['forms']);
if (reply.ok) {
  /** @type {import('./descriptors.js').Forms} */
  const forms = JSON.parse(reply.output);
  document
    .querySelector('footer')
    ?.append(
      `rollcheck ${forms.version} · The address of this page holds your question, so a link to it gives the same answer.`,
    );
  for (const link of links) {
    link.addEventListener(
      'click',
      (event) => link.hasAttribute('aria-current') && event.preventDefault(),
    );
  }
  addEventListener('hashchange', () => show(forms));
  show(forms);
} else {
  fill(main, el('p', { class: 'error', role: 'alert' }, reply.error.text));
}
