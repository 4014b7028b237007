// Finding and making elements, and dressing the page. No text is ever parsed as markup.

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
export function make(tag, classes, ...children) {
  const made = document.createElement(tag);
  if (classes) made.className = classes;
  made.append(...children);
  return made;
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
export function wear(themes) {
  document.adoptedStyleSheets = themes.map((theme) => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(theme);
    return sheet;
  });
}
