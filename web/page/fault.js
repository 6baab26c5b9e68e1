// Points an error at the control, or the line of a model, that it is about.
import { el, newId } from './dom.js';
import { markLine, selectLine } from './editor.js';
import { OPTION_PREFIX } from './options.js';

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Input */

/** @param {HTMLElement} form */
export function clearFault(form) {
  for (const note of form.querySelectorAll('.fault')) note.remove();
  for (const input of form.querySelectorAll('[aria-invalid]')) {
    input.removeAttribute('aria-invalid');
    input.removeAttribute('aria-errormessage');
    if (input instanceof HTMLTextAreaElement) markLine(input, 0);
  }
}

/**
 * @param {HTMLElement} form
 * @param {import('./ask.js').Trouble} error
 * @param {string} lastKey of the control that was changed last, which is blamed if no flag is
 * @returns {{place: string, visit: () => void} | null}
 */
export function pointAtFault(form, { text, flag = '', line }, lastKey) {
  const editor = form.querySelector('textarea');
  const inputs = /** @type {Input[]} */ ([...form.querySelectorAll('[name]:not([type=radio])')]);
  /** @param {string} key */
  const named = (key) => inputs.find((input) => input.name === key && !input.closest('[hidden]'));
  const name = flag.replace(/^--?/, '');
  const input = (line && editor) || (named(name) ?? named(OPTION_PREFIX + name) ?? named(lastKey));
  if (!input) return null;

  const note = el('p', { class: 'fault', id: newId() }, text);
  input.setAttribute('aria-invalid', 'true');
  input.setAttribute('aria-errormessage', note.id);
  input.closest('.control')?.append(note);
  input.closest('details')?.setAttribute('open', '');
  if (editor && line) {
    markLine(editor, line);
    return { place: `line ${line}`, visit: () => selectLine(editor, line) };
  }
  return { place: `“${input.labels?.[0]?.textContent ?? input.name}”`, visit: () => input.focus() };
}
