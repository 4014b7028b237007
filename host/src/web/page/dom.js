// Finds and makes elements, and applies themes. No text is ever parsed as markup.

/** @param {string} id */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} classes
 * @param {(Node | string)[]} children
 */
export function makeElement(tag, classes, ...children) {
  const element = document.createElement(tag);
  if (classes) element.className = classes;
  element.append(...children);
  return element;
}

/**
 * Gives an element a CSS variable, or with `null` takes it away.
 * @param {HTMLElement} element
 * @param {string} name
 * @param {string | number | null} value
 */
export function setVariable(element, name, value) {
  element.style.setProperty(`--${name}`, value === null ? "" : String(value));
}

/**
 * Writes an attribute only if it differs, since even the same value makes the browser work.
 * @param {Element} element
 * @param {string} name
 * @param {string | null} value
 */
export function setAttribute(element, name, value) {
  if (value === null) element.removeAttribute(name);
  else if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

/**
 * Puts style sheets over the default one. A sheet made this way cannot import another.
 * @param {string[]} themes
 */
export function applyThemes(themes) {
  document.adoptedStyleSheets = themes.map((theme) => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(theme);
    return sheet;
  });
}
