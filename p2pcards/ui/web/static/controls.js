/** The buttons under the hand, the answer box, amounts and forms, and the buzzer. */

import { cardPicture, tinted } from "./cards.js";
import { arrange, button, element, form, redraw, textBox } from "./dom.js";
import { AmountEntry, FormEntry } from "./entries.js";

/** @import {Picking} from "./picking.js" */
/** @import {Moves} from "./moves.js" */
/** @import {Table} from "./table.js" */
/** @import {Game, Move} from "./types.js" */

const MARKS = new Map([
  ["yes", "✓"],
  ["no", "✕"],
]);

/** Every move that is not a tap on a card of one's own. */
export class Controls {
  root = element("section", "controls");
  #table;
  #moves;
  #picking;
  /** By the ask and the move that each is for. @type {Map<string, AmountEntry | FormEntry>} */
  #entries = new Map();
  #buttons = element("div", "buttons");
  #calls = element("div", "calls");
  #box;
  #shout = element("button", "primary");
  #answer;
  #ask = -1;
  #focusedAsk = -1;
  /** Whether a tap gave the box its focus. Nothing else brings an iPhone's keyboard up. */
  #wasTapped = false;
  /** @type {Map<HTMLElement, Move>} */
  #made = new Map();

  /**
   * @param {Table} table
   * @param {Moves} moves
   * @param {Picking} picking
   */
  constructor(table, moves, picking) {
    this.#picking = picking;
    this.#table = table;
    this.#moves = moves;
    this.#box = textBox(table.words.answer, 80);
    this.#box.enterKeyHint = "send";
    this.#box.addEventListener("blur", () => this.#noteTap(false));
    this.#box.addEventListener("input", () => this.#noteTap(true));
    this.root.addEventListener("click", () => this.#raiseKeyboard());
    this.#noteTap(false);
    this.#box.addEventListener("input", () => this.#markShout());
    this.#answer = form("row answer", (event) => this.#submit(event), this.#box, this.#shout);
    // A tap on a button must not take the focus from the box, or the keyboard would close.
    this.root.addEventListener("mousedown", (event) => {
      if (document.activeElement === this.#box && event.target !== this.#box)
        event.preventDefault();
    });
  }

  /**
   * @param {Game} game
   * @param {Move[]} listed The moves to make buttons of.
   */
  update(game, listed) {
    const typed = this.#typed();
    const hasBox = game.me !== null && (game.typing || typed !== undefined);
    const plain = listed.filter((move) => !move.amount && move.fields.length === 0);
    const isReady = (/** @type {Move} */ move) => !move.several || this.#picking.completes(move);
    redraw(this.#buttons, [plain, plain.map(isReady)], () => {
      this.#made.clear();
      return plain.map((move) => this.#button(move, plain, isReady(move)));
    });
    for (const [made, move] of this.#made) this.#moves.mark(made, isReady(move) ? move : undefined);
    this.#updateCalls(game);
    const hasBuzzer = plain.some(({ role }) => role === "shout");
    this.#buttons.classList.toggle("many", plain.length > 2);
    this.#buttons.classList.toggle("with-buzzer", hasBuzzer);
    this.root.classList.toggle(
      "with-shout",
      this.root.querySelector(".shout") !== null || hasBuzzer,
    );
    this.root.classList.toggle("with-entry", plain.length < listed.length);
    const earlier = [...this.#entries.values()];
    const entries = this.#updateEntries(game, listed);
    const boxes = [...entries.map((entry) => entry.root), ...(hasBox ? [this.#answer] : [])];
    // The box goes only once a form has taken the focus over, or the keyboard would go with it.
    const keptBox = !hasBox && this.#answer.isConnected ? [this.#answer] : [];
    arrange(this.root, [this.#buttons, this.#calls, ...boxes, ...keptBox]);
    for (const entry of entries) {
      if (entry instanceof FormEntry && !earlier.includes(entry)) entry.focus();
    }
    if (!hasBox) this.#answer.remove();
    if (game.ask !== this.#ask) this.#box.value = "";
    this.#ask = game.ask;
    if (hasBox && (typed || game.countIn) && game.ask !== this.#focusedAsk) {
      this.#focusedAsk = game.ask;
      this.#box.focus({ preventScroll: true });
    }
    this.#shout.textContent = typed?.label ?? (this.#shout.textContent || this.#table.words.send);
    this.#answer.classList.toggle("open", typed !== undefined);
    this.#markShout();
  }

  /**
   * @param {Game} game
   * @param {Move[]} listed
   */
  #updateEntries(game, listed) {
    const earlier = this.#entries;
    this.#entries = new Map();
    for (const move of listed.filter((each) => each.amount || each.fields.length > 0)) {
      const key = JSON.stringify([game.ask, move.id, move.amount]);
      const entry =
        earlier.get(key) ??
        (move.amount
          ? new AmountEntry(move, move.amount, this.#table, this.#moves)
          : new FormEntry(move, this.#table, this.#moves));
      this.#moves.mark(entry.confirm, move);
      this.#entries.set(key, entry);
    }
    return [...this.#entries.values()];
  }

  /** Any tap down here will do, such as the one that flips the card. */
  #raiseKeyboard() {
    if (!this.#answer.isConnected) return;
    if (!this.#wasTapped) this.#box.blur();
    this.#box.focus({ preventScroll: true });
    this.#noteTap(true);
  }

  /** @param {boolean} wasTapped */
  #noteTap(wasTapped) {
    const words = this.#table.words;
    const needsTap = !wasTapped && matchMedia("(pointer: coarse)").matches;
    this.#wasTapped = wasTapped;
    this.#box.placeholder = needsTap ? words.tapToType : words.answer;
    this.#box.classList.toggle("needs-tap", needsTap);
  }

  #typed() {
    return this.#moves.all.find((move) => move.takesText);
  }

  #markShout() {
    this.#moves.mark(this.#shout, this.#box.value.trim() ? this.#typed() : undefined);
  }

  /** @param {SubmitEvent} event */
  #submit(event) {
    const typed = this.#typed();
    if (typed && this.#box.value.trim()) this.#moves.make(typed, event, { text: this.#box.value });
  }

  /**
   * @param {Move} move
   * @param {Move[]} listed
   * @param {boolean} isReady Whether the cards that it needs are marked.
   */
  #button(move, listed, isReady) {
    const choices = listed.filter((each) => each.choice);
    const promptSaysWhatFor = choices.every((each) => each.name === move.name);
    const label = move.choice && promptSaysWhatFor ? move.choice : move.label;
    const isVote = listed.some(({ role }) => role === "yes") && MARKS.has(move.role ?? "");
    const made = tappable(
      move.role === "shout",
      (tap) => this.#moves.make(move, tap, move.several ? { cards: this.#picking.marked } : {}),
      element("strong", "", isVote ? `${MARKS.get(move.role ?? "")} ${label}` : label),
    );
    made.className = `move ${isVote ? "vote" : ""} ${move.role ?? ""} ${move.isAside ? "aside" : ""}`;
    const isOnShow = this.#table.game?.piles.some((pile) => pile.top?.id === move.card?.id);
    if (move.card && !move.choice && !isOnShow)
      made.prepend(cardPicture({ ...move.card, id: -1 }, this.#table.words));
    const hint = isReady ? move.hint : move.several?.howMany;
    if (hint) made.append(element("small", "", hint));
    made.disabled = !isReady;
    made.classList.toggle("go", move.role === "go" || (isReady && move.several !== null));
    made.classList.toggle("coloured", move.colour !== null);
    this.#made.set(made, move);
    return tinted(made, move.colour);
  }

  /** @param {Game} game */
  #updateCalls(game) {
    const open = (/** @type {string} */ role) =>
      game.moves.find((m) => m.isCall && m.role === role);
    const labels = ["catch", "shout"].map((role) => [role, game.keys[role] ?? open(role)?.label]);
    const shown = game.me === null ? [] : labels.filter(([, label]) => label);
    redraw(this.#calls, [shown, game.catchIsLocked], () =>
      shown.map(([role, label]) => {
        const isLocked = role === "catch" && game.catchIsLocked;
        const call = (/** @type {Event} */ tap) => this.#table.send({ do: role }, tap.timeStamp);
        const made = tappable(true, call, isLocked ? this.#table.words.locked : label);
        made.className = `call ${role}`;
        made.dataset.is = role;
        return made;
      }),
    );
    shown.forEach(([role], place) => {
      const isLocked = role === "catch" && game.catchIsLocked;
      const isAdvised = Boolean(game.advice?.move) && open(role)?.id === game.advice?.move;
      this.#calls.children[place].classList.toggle("advised", isAdvised);
      this.#moves.mark(
        /** @type {HTMLElement} */ (this.#calls.children[place]),
        isLocked ? undefined : open(role),
      );
    });
  }
}

/**
 * A button. In a race it counts when the finger lands, as a key does, and not when it lifts.
 * @param {boolean} isRace
 * @param {(tap: Event) => void} onTap
 * @param {Node | string} content
 */
function tappable(isRace, onTap, content) {
  let hasCounted = false;
  const made = button(
    "",
    (tap) => {
      const isByKeyboard = tap.detail === 0;
      if (isByKeyboard || !hasCounted) onTap(tap);
      hasCounted = false;
    },
    content,
  );
  made.addEventListener("pointerdown", (tap) => {
    hasCounted = isRace;
    if (isRace) onTap(tap);
  });
  return made;
}
