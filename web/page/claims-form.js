// Judges the user's own claim, or a count that they saw.
import { Panel, commandBox, remarks, warnings } from './answer.js';
import { Asker, flagsOf, recordsOf, remarksOf } from './ask.js';
import { conditionControl } from './condition.js';
import { exampleLinks, grid, group, labelled, menu, textControl } from './controls.js';
import { disclosure, el, fill } from './dom.js';
import { Picker } from './picker.js';
import { linkTo } from './question.js';
import { forumPost, verdictCard } from './verdict.js';

/** @typedef {import('./descriptors.js').Context} Context */

const TYPING_PAUSE_MS = 200;

/** @type {import('./controls.js').Choice[]} */
const MEASURES = [
  ['where', 'a chance'],
  ['mean', 'a mean'],
  ['range', 'a range'],
  ['distribution', 'the odds of each value'],
  ['distinct', 'a number of values'],
];
const MEASURE_KEYS = MEASURES.map(([key]) => key);
const EXTRA_KEYS = ['given', 'rule', 'claim', 'subject', 'source'];

/** @type {Record<string, [string, Record<string, string>][]>} */
const EXAMPLES = {
  judge: [
    [
      'A +2 wish works 4 times in 5',
      { generator: 'nethack-wish', 'o.wish': '+2 long sword', where: 'spe = 2', claimed: '4/5' },
    ],
    [
      'One name in 250 is Plog',
      { generator: 'crawl-name', where: "name = 'Plog'", claimed: '1 in 250' },
    ],
  ],
  saw: [
    [
      'No wizard in 40 starts',
      {
        generator: 'nethack-dice',
        'o.roll': 'rnd(13)',
        where: 'value = 1',
        seen: '0',
        tries: '40',
      },
    ],
    [
      'A 1% failure, 12 times in 200',
      {
        generator: 'nethack-dice',
        'o.roll': 'rnd(100)',
        where: 'value = 1',
        seen: '12',
        tries: '200',
      },
    ],
  ],
};

/** @param {import('./question.js').Question} question */
function measureOf(question) {
  return question.get('measure') || (MEASURE_KEYS.find((key) => question.get(key)) ?? 'where');
}

/**
 * @param {Context} context
 * @param {Picker} picker
 */
function claimControls(context, picker) {
  const { question, forms } = context;
  const help = forms.flags.claims;
  const select = menu(MEASURES, measureOf(question));
  const holder = el('div', { class: 'stack' });
  const showMeasure = () => {
    const key = select.value;
    const suggestions = picker.generator.fields.map(({ name }) => name);
    fill(
      holder,
      key === 'where'
        ? conditionControl(context, picker, key, { label: 'Chance that' })
        : textControl(question, key, {
            label: 'Field or expression',
            help: help[key],
            code: true,
            suggestions,
          }),
      textControl(question, 'claimed', {
        label: 'Claimed',
        help: key === 'where' ? help.claimed : undefined,
      }),
    );
  };
  select.addEventListener('change', () => {
    question.set({ measure: select.value });
    showMeasure();
  });
  showMeasure();
  return group('The claim', labelled(select, { label: 'It is about' }), holder);
}

/**
 * @param {Context} context
 * @param {Picker} picker
 */
function countControls(context, picker) {
  const { question } = context;
  return group(
    'What you saw',
    conditionControl(context, picker, 'where', { label: 'What happened' }),
    grid(
      textControl(question, 'seen', { label: 'Times seen' }),
      textControl(question, 'tries', { label: 'Out of tries' }),
    ),
  );
}

/**
 * @param {Context} context
 * @param {Picker} picker
 */
function extraControls(context, picker) {
  const { question, forms } = context;
  /** @type {(key: string, label: string) => HTMLElement} */
  const text = (key, label) => textControl(question, key, { label, help: forms.flags.claims[key] });
  return disclosure(
    'More about it',
    EXTRA_KEYS.some((key) => question.get(key)),
    el(
      'div',
      { class: 'stack' },
      conditionControl(context, picker, 'given', {
        label: 'Given that',
        help: forms.flags.claims.given,
      }),
      text('claim', 'In words'),
      text('source', 'Source'),
      grid(text('subject', 'Subject'), text('rule', 'Rule')),
    ),
  );
}

/**
 * The flags that state the claim; null while a part is missing.
 * @param {import('./question.js').Question} question
 * @param {boolean} counting
 */
function claimWords(question, counting) {
  const measure = counting ? 'where' : measureOf(question);
  const needed = counting ? ['seen', 'tries'] : ['claimed'];
  if (![measure, ...needed].every((key) => question.get(key).trim())) return null;
  const figure = counting
    ? [`--observed=${question.get('seen')} of ${question.get('tries')}`]
    : flagsOf(question, 'claimed');
  return [...flagsOf(question, measure), ...figure, ...flagsOf(question, ...EXTRA_KEYS)];
}

/**
 * @param {Context} context
 * @param {string} tab judge or saw
 */
export function claimsForm(context, tab) {
  const { question, closed } = context;
  const counting = tab === 'saw';
  const picker = new Picker(context, [...MEASURE_KEYS, ...EXTRA_KEYS, 'claimed']);
  const asking = el('div', { class: 'form card' });
  const controls = el(
    'div',
    { class: 'controls' },
    el('div', { class: 'form card' }, picker.element),
    asking,
  );
  const panel = new Panel('The verdict', controls, question);
  const asker = new Asker(closed);
  picker.onShape = () =>
    fill(
      asking,
      (counting ? countControls : claimControls)(context, picker),
      extraControls(context, picker),
    );

  const refresh = async () => {
    asker.cancel();
    if (!(await picker.load(panel))) return;
    const claim = claimWords(question, counting);
    if (!claim) {
      return panel.invite(
        counting
          ? 'Say what happened, and how often in how many tries.'
          : 'Say what is measured, and what is claimed of it.',
      );
    }
    const reply = await asker.ask(
      ['claims', ...picker.words(), ...claim],
      question.lastKey ? TYPING_PAUSE_MS : 0,
    );
    if (!reply) return;
    if (!reply.ok) return panel.fail(reply);
    const [verdict] = recordsOf(reply, 'verdicts');
    panel.show(
      `${verdict.verdict}. ${verdict.evidence}`,
      ...warnings(reply),
      verdictCard(verdict, () => forumPost(verdict, location.href, reply.command), null),
      remarks(remarksOf(reply, 'note')),
      commandBox(reply),
    );
  };

  const examples = exampleLinks(
    EXAMPLES[tab].map(([text, values]) => [text, linkTo('claims', { tab, ...values })]),
  );
  return {
    element: el(
      'div',
      { class: 'stack' },
      examples,
      el('div', { class: 'split' }, controls, panel.element),
    ),
    refresh,
  };
}
