/**
 * Making the document match the nodes that the views have returned.
 *
 * An element is kept if the new nodes have one with the same selector and key among its siblings,
 * and only what differs is changed. So it keeps its focus, its scrolling and the finger that is on
 * it. Elements that have to go are removed last, after a new box has had the chance to take the
 * focus. Otherwise a phone's keyboard would close between the two.
 */

/** @import {State} from "../state.js" */
/** @import {Node} from "./nodes.js" */

const SVG_TAGS = ["svg", "path"];
const TEXT = "#text";

/** Keeps the children of one element in line with a list of nodes. */
export class Renderer {
  #root;
  #listener;
  /** The node that each element was last drawn from. @type {WeakMap<object, Node>} */
  #drawn = new WeakMap();
  /** @type {(() => void)[]} */
  #effects = [];
  /** @type {ChildNode[]} */
  #leaving = [];

  /**
   * @param {Element} root
   * @param {(change: (state: State) => void) => void} act Applies a handler's change.
   */
  constructor(root, act) {
    this.#root = root;
    this.#listener = (/** @type {Event} */ event) => {
      const handler = this.#drawn.get(event.currentTarget ?? root)?.on?.[event.type];
      if (handler) act((state) => handler(state, event));
    };
  }

  /** @param {Node[]} nodes */
  render(nodes) {
    this.#fill(this.#root, nodes);
    for (const effect of this.#effects.splice(0)) effect();
    for (const child of this.#leaving.splice(0)) child.remove();
  }

  /**
   * @param {Element} parent
   * @param {(Node | string)[]} nodes
   */
  #fill(parent, nodes) {
    // An element that we did not make belongs to some extension of the browser, and is left alone.
    const spare = [...parent.childNodes].filter((child) => this.#identityOf(child));
    const children = nodes.map((node) => {
      const wanted = identity(node);
      const place = spare.findIndex((child) => this.#identityOf(child) === wanted);
      return this.#draw(node, place < 0 ? undefined : spare.splice(place, 1)[0]);
    });
    this.#leaving.push(...spare);
    let next = parent.firstChild;
    for (const child of children) {
      while (next && spare.includes(next)) next = next.nextSibling;
      if (child === next) next = next.nextSibling;
      else parent.insertBefore(child, next);
    }
  }

  /** @param {ChildNode} child */
  #identityOf(child) {
    const node = child instanceof Text ? TEXT : this.#drawn.get(child);
    return node && identity(node);
  }

  /**
   * @param {Node | string} node
   * @param {ChildNode | undefined} kept
   * @returns {ChildNode}
   */
  #draw(node, kept) {
    if (typeof node === "string") {
      if (kept && kept.nodeValue !== node) kept.nodeValue = node;
      return kept ?? new Text(node);
    }
    const element = /** @type {HTMLInputElement} */ (kept ?? create(node));
    const old = this.#drawn.get(element);
    const effect = node.effect;
    this.#drawn.set(element, node);
    if (effect && !(old?.effect && old.effect.when === effect.when)) {
      this.#effects.push(() => effect.run(element));
    }
    forChanges(old && attributesOf(old), attributesOf(node), (name, value) => {
      if (value === undefined || value === null || value === false) element.removeAttribute(name);
      else element.setAttribute(name, value === true ? "" : String(value));
    });
    forChanges(old?.style, node.style, (name, value) =>
      element.style.setProperty(name, String(value ?? "")),
    );
    for (const type in node.on) element.addEventListener(type, this.#listener);
    this.#fill(element, node.children);
    // What is typed into a box that does not report each letter must not be overwritten.
    const shown = node.on?.input ? element.value : old?.value;
    if (node.value !== undefined && node.value !== shown) element.value = node.value;
    return element;
  }
}

/** @param {Node | string} node */
function identity(node) {
  return typeof node === "string" ? TEXT : `${node.selector} ${node.key ?? ""}`;
}

/** @param {Node} node */
function create({ selector }) {
  const [tag] = selector.split(".");
  if (SVG_TAGS.includes(tag)) return document.createElementNS("http://www.w3.org/2000/svg", tag);
  return document.createElement(tag);
}

/**
 * @param {Node} node
 * @returns {NonNullable<Node["attributes"]>}
 */
function attributesOf({ selector, is = {}, attributes }) {
  const classes = [...selector.split(".").slice(1), ...Object.keys(is).filter((name) => is[name])];
  return { class: classes.join(" ") || null, ...attributes };
}

/**
 * Call a function for each name whose value differs. It gets undefined for a name that has gone.
 * @template Value
 * @param {Record<string, Value> | undefined} before
 * @param {Record<string, Value> | undefined} after
 * @param {(name: string, value: Value | undefined) => void} onChange
 */
function forChanges(before, after, onChange) {
  for (const name in { ...before, ...after }) {
    if (before?.[name] !== after?.[name]) onChange(name, after?.[name]);
  }
}
